import secrets
from concurrent.futures import ThreadPoolExecutor

from django.contrib.auth.hashers import Argon2PasswordHasher

# Short, kind and spelt one way, so that a beginner can copy them from a card.
_EASY_WORDS = (
    "ant apple arm baby bag band bank barn bath bed bell bike bird boat book box bread brick bus cake camp "
    "cap car cat chair clock cloud coat corn crab cup desk dish dog door drum duck egg farm fish flag fox "
    "frog game garden gate gift goat gold grape grass green hand hat hen hill home honey horse house ice "
    "jam jump king kite lake lamp leaf lemon lion mango map milk moon mouse music nest net orange owl panda "
    "paper park pen piano pink pizza plant plum pond pony rabbit rice ring river robot rock room salt sand "
    "seed sheep shell ship shop sky smile snow sock song soup spoon star stone swim table tent tiger town "
    "train tree water wave wind wolf yellow zebra"
).split()

# A hash takes 19 MB while it runs, so a class's sign-ins go two at a time.
_hashing = ThreadPoolExecutor(2)


class ClassroomArgon2Hasher(Argon2PasswordHasher):
    """OWASP's Argon2id setting. It costs a tenth of Django's, which matters when a class signs in at once."""

    time_cost = 2
    memory_cost = 19 * 1024
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        return _hashing.submit(super().encode, password, salt).result()

    def verify(self, password: str, encoded: str) -> bool:
        return _hashing.submit(super().verify, password, encoded).result()


def easy_password() -> str:
    digits = "".join(secrets.choice("23456789") for _ in range(2))  # 0 and 1 look like letters
    return f"{secrets.choice(_EASY_WORDS)}-{secrets.choice(_EASY_WORDS)}-{digits}"
