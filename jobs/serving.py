"""How a worker gets the model that is active, without a restart."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from jobs import version_files, versions
from scoring import ModelUnavailable

logger = logging.getLogger(__name__)

Model = TypeVar("Model")


@dataclass
class Served(Generic[Model]):
    purpose: str
    load: Callable[[Path | None], Model]  # from a version's folder; None is the shipped model
    _loaded: tuple[str, Model] | None = None

    def model(self) -> Model:
        """Asks the database each time. A version that cannot be loaded gives way, so feedback goes on."""
        while version := versions.active_version(self.purpose):
            if self._loaded and self._loaded[0] == version.name:
                return self._loaded[1]
            try:
                self._loaded = (version.name, self.load(version_files.fetch(version)))
            except ModelUnavailable as error:
                logger.error("The model %s is taken out of use. %s", version, error)
                versions.withdraw(version, str(error))
        self._loaded = None
        return self.load(None)
