"""Turning what goes wrong in the stores into a message for the operator."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DBAPIError

from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_runtime.database import NewerDatabaseError
from cuarenta_runtime.logs import describe
from cuarenta_runtime.settings import SettingsError

from .console import CommandError


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except SettingsError as error:
        raise CommandError(f"bad settings\n{error}") from None
    except RefusedError as refusal:
        raise CommandError(refusal.message) from None
    except NewerDatabaseError as error:
        raise CommandError(str(error)) from None
    except UnavailableError as error:
        raise CommandError(f"can't reach {error}. `cuarenta doctor` tells more.") from None
    except DBAPIError as error:
        cause = describe(error.orig or error)
        raise CommandError(f"the database said {cause}. `cuarenta doctor` tells more.") from None
