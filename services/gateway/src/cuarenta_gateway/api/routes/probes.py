"""The public sign of life. The probes for Kubernetes are on the internal port."""

from fastapi import APIRouter

from cuarenta_contracts.base import RefusedError

from .. import answers
from ..dependencies import Parts

router = APIRouter(tags=["probes"])


@router.get("/readyz")
async def ready(gateway: Parts) -> answers.Ready:
    """200 when a match can be played."""
    if missing := await gateway.readiness.missing():
        raise RefusedError("unavailable", f"Waiting for: {', '.join(missing)}.")
    return answers.Ready(ready=True)
