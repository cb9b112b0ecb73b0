"""Reads the shape in a picture as a mask, with Pillow."""

from __future__ import annotations

import warnings

try:
    from PIL import Image, ImageChops, ImageOps, UnidentifiedImageError
except ImportError as error:
    raise ImportError(
        "--mask needs Pillow: run `pip install pillow`, or install knighttour with its `image` extra"
    ) from error

_LARGEST_SIZE = 2000
_LARGEST_SIZE_UNASKED = 100
_FULL = 255
_LEAST_CONTRAST = 24  # Less is the noise of a blank scan.
_LEAST_CLEAR_SHARE = 0.02  # Less is a screenshot's rounded corners.


def read_picture(name: str, size: int | None, invert: bool) -> tuple[list[list[bool]], str]:
    """The mask, and a word for the part of the picture that it holds."""
    if size is not None and not 1 <= size <= _LARGEST_SIZE:
        raise ValueError(f"--size must be from 1 to {_LARGEST_SIZE:,}, not {size:,}")
    shape, parts = _shape_in(_opened(name), name)
    longest = max(shape.size)
    size = size or min(longest, _LARGEST_SIZE_UNASKED)
    cols, rows = (max(1, round(side * size / longest)) for side in shape.size)
    covered = shape.resize((cols, rows), Image.Resampling.BOX).tobytes()
    flags = [(share > _FULL // 2) != invert for share in covered]
    if not any(flags):
        raise ValueError(
            f"{name}: its {parts[invert]} part is too thin to fill a square. Give a larger --size"
        )
    return [flags[start : start + cols] for start in range(0, len(flags), cols)], parts[invert]


def _opened(name: str) -> Image.Image:
    """The picture the right way up, in RGBA."""
    with open(name, "rb") as file, warnings.catch_warnings():
        warnings.simplefilter("error", Image.DecompressionBombWarning)
        try:
            picture = ImageOps.exif_transpose(Image.open(file))
            if picture.mode.startswith("I"):  # Pillow would clip 16 bits of grey, not scale them.
                picture = picture.convert("I").point(lambda grey: grey * (1 / 257))
            return picture.convert("RGBA")
        except UnidentifiedImageError:
            raise ValueError(
                f"{name}: --mask needs a picture in pixels, such as a PNG or a JPEG; text needs --puzzle"
            ) from None
        except (Image.DecompressionBombWarning, Image.DecompressionBombError):
            raise ValueError(f"{name}: a mask has at most {Image.MAX_IMAGE_PIXELS:,} pixels") from None
        except (OSError, SyntaxError) as error:
            raise ValueError(f"{name}: the picture is damaged: {error}") from None


def _shape_in(picture: Image.Image, name: str) -> tuple[Image.Image, tuple[str, str]]:
    """A picture that is white on the shape and black elsewhere, and words for those two parts."""
    red, green, blue, alpha = picture.split()
    clear_share = sum(alpha.histogram()[: _FULL // 2]) / (picture.width * picture.height)
    if _LEAST_CLEAR_SHARE <= clear_share < 1:
        return alpha.point(lambda level: _FULL * (level >= _FULL // 2)), ("opaque", "clear")

    # Yellow on white shows only in the darkest channel, and black on yellow only in grey.
    darkest_channel = ImageChops.darker(ImageChops.darker(red, green), blue)
    grey = max(darkest_channel, picture.convert("L"), key=lambda choice: len(_levels(choice)))
    levels = _levels(grey)
    if len(levels) < _LEAST_CONTRAST:
        raise ValueError(f"{name}: the picture is all of one shade, so it shows no shape")
    middle = levels[len(levels) // 2]
    return grey.point(lambda level: _FULL * (level < middle)), ("dark", "light")


def _levels(grey: Image.Image) -> range:
    """From the darkest to the lightest."""
    used = [level for level, pixels in enumerate(grey.histogram()) if pixels]
    return range(used[0], used[-1] + 1)
