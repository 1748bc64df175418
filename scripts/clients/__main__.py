"""`make specs` runs this, once it has written the OpenAPI file."""

from .files import FILES

for path, source in FILES.items():
    path.write_text(source(), encoding="utf-8")
