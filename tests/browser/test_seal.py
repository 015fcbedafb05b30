"""What a tab leaves in the browser's storage when the server has not confirmed it."""

import pytest

from accounts.models import User
from tests.browser.steps import sign_in

KEY = "0123456789abcdef" * 4
TEXT = "Zoë’s dog 🐶 is loyal, and this sentence is long enough to reach the next block."
# Written by release 0.1.0's seal.js, with that key.
OLD_ENTRY = (
    "Iciu/afhHcAmoPz0BPURcvqYJS9bOOu3S10kq6tBXLYI0g9vFmmEXBO1w/emmIHRm4Ns321miKGd6VvWP08NAgnW7dzKsV1rjxJM"
    "17h7XXeWt2wQTNJBUVLnn24Swo/Fzo+JYvpwvFfVGRX66gi1ytWY5/YKKJ4SArwFCh+fADm8BywyZZ2OPYXL4b63YH21ZUl0koZ+"
    "USh59JDbz7xDfug9EfCvvGAEUo4GiH5j9yQJ0nc0LGF19OYlyysgJqnf0Yr61tP1E8GKMJw0MWye8VBu98WaT06PN0FLlhSCsIno"
    "QyYIHEFDw3C+6ea7MCY="
)


@pytest.fixture
def page(new_device, school):
    User.objects.filter(pk=school.pupil.pk).update(device_key=KEY)
    page = sign_in(new_device(), school.pupil)
    assert not page.evaluate("isSecureContext")
    return page


def test_an_entry_from_the_first_release_is_still_read(page, school):
    texts = page.evaluate(
        """async ([name, entry]) => {
          localStorage.setItem(name, entry);
          return (await import("/static/js/unsent.js")).leftovers().map((one) => one.edit.text);
        }""",
        [f"draftlight:unsent:{school.pupil.pk}:closed-tab", OLD_ENTRY],
    )
    assert texts == [TEXT]


def test_an_entry_opens_only_unchanged_and_with_its_own_key(page):
    whole, others = page.evaluate(
        """async ([key, text]) => {
          const { seal, unseal } = await import("/static/js/seal.js");
          const open = (...given) => { try { return unseal(...given); } catch { return null; } };
          const sealed = seal(key, text), bytes = atob(sealed.slice(2));
          const flip = (at) => String.fromCharCode(bytes.charCodeAt(at) ^ 1) + bytes.slice(at + 1);
          const flipped = [...bytes].map((_, at) => "2:" + btoa(bytes.slice(0, at) + flip(at)));
          const changed = [...flipped, sealed.slice(0, -4), sealed.slice(2), "2:", ""];
          return [open(key, sealed), [open("f".repeat(64), sealed), ...changed.map((one) => open(key, one))]];
        }""",
        [KEY, TEXT],
    )
    assert whole == TEXT
    assert len(others) > len(TEXT) and set(others) == {None}
