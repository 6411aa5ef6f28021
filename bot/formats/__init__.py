"""What is read and stored: pictures, grids, the calibration file and recordings."""
