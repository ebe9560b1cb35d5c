"""Turns an upload into a modest JPEG that holds its pixels and nothing else: no location, no camera, no script."""

import io
from typing import IO

from django.utils.translation import gettext
from PIL import Image, ImageOps

from tenants.errors import Refused, TooLarge

LARGEST_BYTES = 15_000_000
MOST_PIXELS = 60_000_000
LONGEST_SIDE = 1600
FORMATS = ("JPEG", "PNG", "WEBP")


def too_large() -> TooLarge:
    return TooLarge("photo_too_large", gettext("A photo may be 15 MB and 60 megapixels at most."))


def reencode(file: IO[bytes]) -> bytes:
    if file.seek(0, io.SEEK_END) > LARGEST_BYTES:
        raise too_large()
    file.seek(0)
    try:
        with Image.open(file, formats=FORMATS) as picture:
            if picture.width * picture.height > MOST_PIXELS:  # by its header, before any memory is spent
                raise too_large()
            picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            upright = ImageOps.exif_transpose(picture).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large() from None
    except (OSError, ValueError, SyntaxError):
        raise Refused(
            "not_a_picture", gettext("That file is not a picture that I can read. Send a JPEG, PNG or WebP.")
        ) from None
    plain, jpeg = Image.new("RGB", upright.size, "white"), io.BytesIO()  # a new image inherits no metadata
    plain.paste(upright, mask=upright)
    plain.save(jpeg, "JPEG", quality=80, optimize=True)
    return jpeg.getvalue()
