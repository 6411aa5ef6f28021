"""Our operations on pictures, against OpenCV's."""

import cv2
import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from bot.vision.imaging import brightened, grown, patches, resampled, shrunk, smoothed

masks = arrays(bool, st.tuples(st.integers(1, 14), st.integers(1, 14)), fill=st.nothing())
frames = arrays(np.uint8, (16, 32, 4))


def close(ours, theirs, by=1):
    return np.abs(ours.astype(float) - theirs).max() <= by


@given(masks)
def test_patches_are_the_connected_components(mask):
    bounds = cv2.connectedComponentsWithStats(mask.astype(np.uint8), connectivity=4)[2][1:, :4]
    assert sorted(map(list, patches(mask, 1))) == sorted(bounds.tolist())


@given(masks, st.integers(1, 3))
def test_growing_is_dilation(mask, reach):
    assert (grown(mask, reach) == cv2.dilate(mask.astype(np.uint8), np.ones((2 * reach + 1,) * 2, np.uint8))).all()


@given(frames, st.sampled_from([1, 2, 16]), st.sampled_from([1, 4, 16]))
def test_shrinking_takes_the_mean_of_each_block(frame, down, across):
    assert close(shrunk(frame, down, across), frame.reshape(16 // down, down, -1, across, 4).mean(axis=(1, 3)))


@given(frames, st.integers(2, 3))
def test_smoothing_is_a_box_blur(frame, side):
    assert close(smoothed(frame, side), cv2.blur(frame, (side, side), borderType=cv2.BORDER_REPLICATE))


@given(frames, st.floats(1, 3.4))
def test_brightening_clips_and_does_not_wrap(frame, gain):
    assert close(brightened(frame, gain), np.minimum(frame * gain, 255), by=2.5)


@given(frames)
def test_resampling_is_by_area(frame):
    levels = frame[..., 0].astype(np.float32)
    assert close(resampled(levels, (0, 0, 32, 16), 7, 5), cv2.resize(levels, (5, 7), interpolation=cv2.INTER_AREA))
