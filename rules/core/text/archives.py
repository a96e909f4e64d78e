"""Opens a zip file that somebody sent, within limits on what it unpacks to."""

import io
import zipfile
import zlib

from rules.core.refusals import Malformed

MOST_UNPACKED = 16 * 1024 * 1024
MOST_MEMBERS = 200
_METHODS = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED
_DAMAGED = "That zip file is damaged, or has a password. Save it again."


def members(raw: bytes) -> dict[str, bytes]:
    """Unpack every file in it, by name. None is read past the size that it declares."""
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            listed = [each for each in archive.infolist() if not each.is_dir()]
            if len(listed) > MOST_MEMBERS or sum(each.file_size for each in listed) > MOST_UNPACKED:
                raise Malformed(
                    f"The file unpacks to over the limit of {MOST_UNPACKED // 2**20} MB, "
                    f"or of {MOST_MEMBERS} parts."
                )
            if any(each.compress_type not in _METHODS for each in listed):
                raise Malformed("That zip file is packed in an unusual way. Save it again.")
            return {each.filename: archive.open(each).read(each.file_size) for each in listed}
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError):
        raise Malformed(_DAMAGED) from None
