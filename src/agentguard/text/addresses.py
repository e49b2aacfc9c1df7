"""The mail addresses in a field such as `to`."""

import re
from email.utils import getaddresses

ADDRESS = re.compile(r"[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+")
_LONGEST_LIST = 5_000


def recipients(field: str) -> list[str] | None:
    """Return each address, with its domain in lower case. None if mail programs might read others in it."""
    if len(field) > _LONGEST_LIST or field.count("(") > 50:
        return None
    listed = re.sub(r"[;\n]", ",", field)
    if not ADDRESS.sub("", listed).strip(", \t\r"):
        found = ADDRESS.findall(listed)
    else:
        found = [address for name, address in getaddresses([listed.strip(", ")]) if name or address]
    if len(found) != field.count("@") or not all(map(ADDRESS.fullmatch, found)):
        return None
    return [f"{name}@{domain.lower()}" for name, _, domain in (each.partition("@") for each in found)]
