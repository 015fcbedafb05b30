import io
import random

from PIL import Image

from classroom.library.pictures import NewPicture, clean_picture

KITE = "A girl flies a red kite on a windy beach while her dog digs in the sand."


def encoded(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def noise(seed=0, size=(40, 30)):
    return Image.frombytes("RGB", size, random.Random(seed).randbytes(size[0] * size[1] * 3))


def a_picture(description=KITE, size=(40, 30)):
    """Another description gives another picture."""
    return NewPicture(description, clean_picture(encoded(noise(description, size))))
