from bot.formats.settings import Settings, read_settings
from tests.support import FIXTURES


def test_the_first_releases_calibration_file_opens_whole():
    assert read_settings(FIXTURES / "calibration" / "version-1.toml") == Settings((3, -2), 20, 0.5, True)
