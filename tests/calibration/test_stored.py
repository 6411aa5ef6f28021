from bot.formats.settings import Settings, load_settings
from tests.support import FIXTURES


def test_the_first_releases_calibration_file_opens_whole():
    assert load_settings(FIXTURES / "calibration" / "version-1.toml") == Settings((3, -2), 20, 0.5, True)
