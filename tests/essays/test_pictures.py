import base64
import io
import json
import random
import zipfile
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.urls import reverse
from django.utils import timezone
from PIL import ExifTags, Image
from PIL.PngImagePlugin import PngInfo

from classroom.errors import Refused
from classroom.library import files, items
from classroom.library.pictures import LONGEST_SIDE, MAX_PICTURES, clean_picture
from documents import MAX_UPLOAD_BYTES
from essays import pictures, prompts
from essays.models import Picture, Prompt
from tests.actions import checked
from tests.pages import form_in
from tests.pictures import KITE, a_picture, encoded, noise
from tests.texts import FOCUSED_ESSAY

REFUSED = {
    "HEIC photo": lambda: b"\0\0\0\x18ftypheic\0\0\0\0mif1heic",
    "SVG drawing": lambda: b'<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"></svg>',
    "is a PDF": lambda: b"%PDF-1.7",
    "not a JPEG, PNG, WebP or GIF": lambda: encoded(noise(), "TIFF"),
    "cut short": lambda: encoded(noise())[:-200],
    "too many pixels": lambda: encoded(Image.new("1", (6_000, 5_000))),
    "over 20 MB": lambda: encoded(noise()) + bytes(MAX_UPLOAD_BYTES),
    "file is empty": lambda: b"",
}


def opened(file):
    return Image.open(io.BytesIO(file.data))


def upload(client, prompt, data, description=KITE):
    form = form_in(client.get(reverse("add_picture", args=[prompt.pk])))
    return form.send(client, picture=SimpleUploadedFile("kite.jpg", data), description=description)


def shown(prompt):
    return prompt.current_version().shown_pictures


def test_a_photo_is_turned_upright_scaled_down_and_loses_its_metadata():
    photo = Image.new("RGB", (2_000, 1_000), "blue")
    photo.paste("red", (0, 0, 1_000, 1_000))
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Artist: "secret"})
    file = clean_picture(encoded(photo, "JPEG", exif=exif, comment="secret") + b"secret")
    assert (file.width, file.height) == opened(file).size == (LONGEST_SIDE // 2, LONGEST_SIDE)
    assert opened(file).getpixel((790, 10))[0] > 200  # what was on the left is at the top
    assert b"secret" not in file.data


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "GIF"])
def test_a_drawing_stays_sharp_and_its_clear_parts_are_white(kind):
    drawing = Image.new("RGBA", (20, 20))
    drawing.paste("black", (0, 0, 10, 20))
    (notes := PngInfo()).add_text("Author", "secret")
    file = clean_picture(encoded(drawing, kind, lossless=True, pnginfo=notes))
    assert file.media_type == "image/png"
    assert [opened(file).getpixel((x, 5)) for x in (9, 10)] == [(0, 0, 0), (255, 255, 255)]
    assert b"secret" not in file.data


def test_a_scan_keeps_its_greys():
    file = clean_picture(encoded(Image.new("I;16", (4, 4), 32_768)))
    assert opened(file).getpixel((0, 0)) == (128, 128, 128)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF"])
def test_damaged_bytes_give_a_picture_or_a_refusal(kind):
    chance, whole, refusals = random.Random(1), encoded(noise(), kind), 0
    for _ in range(40):
        data = bytearray(whole[: chance.choice([len(whole), chance.randrange(50, len(whole))])])
        data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            opened(clean_picture(bytes(data))).load()
        except Refused:
            refusals += 1
    assert refusals


def test_a_refused_picture_is_explained_and_its_description_stays(school, client_for):
    client = client_for(school.teacher)
    for cause, make in REFUSED.items():
        page = upload(client, school.prompt, make()).text
        assert cause in page
        assert KITE in page
    assert "needs a description" in upload(client, school.prompt, encoded(noise()), "?").text
    assert not Picture.objects.exists()


def test_a_picture_is_added_once_and_up_to_the_limit(school, client_for):
    client = client_for(school.teacher)
    for seed in range(MAX_PICTURES):
        assert upload(client, school.prompt, encoded(noise(seed))).status_code == 302
    assert "this picture already" in upload(client, school.prompt, encoded(noise(0))).text
    assert "Remove one first" in upload(client, school.prompt, encoded(noise(99))).text
    assert school.prompt.current_version().for_scoring().pictures == (KITE,) * MAX_PICTURES


def test_a_pupil_gets_it_once_the_task_is_open(school, client_for):
    pictures.add_picture(school.prompt, new := a_picture())
    client, url = client_for(school.classmate), shown(school.prompt)[0].url
    response = client.get(url)
    assert (response.content, response["Content-Type"]) == (new.file().data, "image/png")
    assert response["X-Content-Type-Options"] == "nosniff"
    assert "sandbox" in response["Content-Security-Policy"]

    items.share(school.prompt)
    school.assignment.opens_at = timezone.now() + timedelta(days=1)
    school.assignment.save()
    assert client.get(url).status_code == 404
    assert client_for(school.other_teacher).get(url).status_code == 200


def test_earlier_work_keeps_a_removed_picture_and_nobody_else_gets_it(school, client_for):
    pictures.add_picture(school.prompt, a_picture())
    submission = checked(school.work, FOCUSED_ESSAY)
    pictures.remove_picture(school.prompt, shown(school.prompt)[0].checksum)
    items.share(school.prompt)
    (earlier,) = submission.version.shown_pictures
    people = (school.pupil, school.teacher, school.classmate, school.other_teacher)
    assert [client_for(one).get(earlier.url).status_code for one in people] == [200, 200, 404, 404]


def test_one_removed_before_the_prompt_is_assigned_is_erased(school):
    prompt = prompts.create_prompt(school.teacher, "Kite", text="Look.", pictures=[a_picture()])
    pictures.remove_picture(prompt, shown(prompt)[0].checksum)
    assert not Picture.objects.exists()


def test_a_damaged_one_is_not_served_and_adding_it_again_mends_it(school, client_for):
    pictures.add_picture(school.prompt, a_picture())
    client, (picture,) = client_for(school.teacher), shown(school.prompt)
    connection.cursor().execute("UPDATE essays_picture SET data = %s", [b"other"])
    assert "is damaged" in client.get(picture.url).text
    client.post(reverse("remove_picture", args=[school.prompt.pk, picture.checksum]))
    pictures.add_picture(school.prompt, a_picture())
    assert client.get(picture.url).content == a_picture().file().data


def test_a_stale_description_overwrites_nothing_and_is_not_lost(school, client_for):
    pictures.add_picture(school.prompt, new := a_picture())
    client = client_for(school.teacher)
    form = form_in(client.get(reverse("edit_picture", args=[school.prompt.pk, new.checksum])))
    assert form.send(client, description="A kite.").status_code == 302
    assert "changed while you had it open" in form.send(client, description="A dog.").text
    assert shown(school.prompt)[0].description == "A kite."
    pictures.remove_picture(school.prompt, new.checksum)
    assert form_in(form.send(client, description="A dog."), "description").values["description"] == ["A dog."]


@pytest.mark.parametrize(
    ("text", "lacks"),
    [
        ("Describe this picture.", True),
        ("The chart below gives the rainfall in Lima.", True),
        ("Write a story about the three pictures.", True),
        ("Write about the image of women in advertising.", False),
        ("Picture yourself in ten years.", False),
    ],
)
def test_the_teacher_is_told_that_a_picture_needs_describing(school, client_for, text, lacks):
    client, url = client_for(school.teacher), reverse("prompt", args=[school.prompt.pk])
    prompts.edit_prompt(school.prompt, text=text)
    assert ("speaks of a picture" in client.get(url).text) == lacks
    pictures.add_picture(school.prompt, a_picture())
    assert "speaks of a picture" not in client.get(url).text


def test_previews_copies_and_files_keep_the_pictures(school, client_for):
    original = prompts.create_prompt(school.teacher, "Kite", text="Look.", pictures=[a_picture()])
    items.share(original)
    client = client_for(school.other_teacher)
    assert shown(original)[0].url in client.get(reverse("shared_item", args=[original.pk])).text
    copy = items.copy(original, school.other_teacher)
    exported = client.get(reverse("export_item", args=[original.pk]))
    assert exported.json()["version"] == 2
    (imported,) = files.import_items(school.other_teacher, exported.content, "kite.json")
    original.delete()
    for prompt in (copy, imported):
        (picture,) = shown(prompt)
        assert (picture.description, client.get(picture.url).content) == (KITE, a_picture().file().data)


def test_a_library_too_large_for_one_import_is_exported_in_parts(school, client_for, monkeypatch):
    monkeypatch.setattr(files, "MAX_UPLOAD_BYTES", 12_000)
    for title in "ABC":
        prompts.create_prompt(school.teacher, title, text="Look.", pictures=[a_picture(title)])
    archive = zipfile.ZipFile(io.BytesIO(client_for(school.teacher).get(reverse("export_library")).content))
    for name in archive.namelist():
        files.import_items(school.other_teacher, archive.read(name), name)
    assert sorted(one.title for one in school.other_teacher.library_items.all()) == ["A", "B", "C", "Pets"]


def test_a_file_with_a_faulty_picture_imports_nothing(school):
    good = {"description": KITE, "data": base64.b64encode(encoded(noise())).decode()}
    faults = {
        "must be a list": good,
        "Picture 2: It needs a description": [good, "kite.png"],
        "needs a description, in words": [good | {"description": ""}],
        "not Base64": [good | {"data": "é"}],
        "not a JPEG": [good | {"data": "AAAA"}],
        "the most is 4": [good] * 5,
        "the most is 100": [good] * 101,
    }
    for cause, faulty in faults.items():
        entries = [{"kind": "prompt", "title": "A", "text": "B", "pictures": one} for one in ([good], faulty)]
        data = json.dumps({"format": files.FORMAT, "version": 2, "items": entries}).encode()
        with pytest.raises(files.ImportRefused, match=cause):
            files.import_items(school.teacher, data, "a.json")
    assert (Prompt.objects.count(), Picture.objects.count()) == (1, 0)
