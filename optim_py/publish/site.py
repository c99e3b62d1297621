"""The files of the static site."""

import re

from optim_py.publish.kit import Kit, content_hash
from optim_py.publish.offline import offline_page
from optim_py.publish.writing import signed

ENTRY_SCRIPT = "optim.js"
OFFLINE_FILE = "optim-offline.html"


def site_files(kit: Kit) -> dict[str, bytes]:
    """Every file by its path. The pages and optim.js come last; the rest have hashed names."""
    code = {name: kit.with_manifest(data.decode()) for name, data in kit.folder("site").items()}
    # Chunks name one another, so one hash of them all goes into each name.
    shared_hash = content_hash("".join(code.values()).encode())
    names = {name: _hashed(name, shared_hash) for name in code if name != ENTRY_SCRIPT}
    licences = kit.text("licences.txt")
    names["licences.txt"] = _hashed("licences.txt", licences)

    texts = code | {"licences.txt": licences}
    for name, page in kit.folder("pages").items():
        texts[name] = _with_preloads(page.decode(), code, kit)
    reference = re.compile(rf"""(?<=["'/])({"|".join(map(re.escape, names))})(?=["'])""")
    linked = {
        name: reference.sub(lambda found: names[found[0]], text).encode()
        for name, text in texts.items()
    }
    files = {f"assets/{kit.file_name(name)}": data for name, data in kit.assets.items()}
    files.update((hashed, linked.pop(name)) for name, hashed in names.items())
    for name, data in linked.items():
        files[name] = signed(data, is_script=name == ENTRY_SCRIPT)
    files[OFFLINE_FILE] = offline_page(kit)
    return files


def _hashed(name: str, contents: str) -> str:
    stem, suffix = name.rsplit(".", 1)
    return f"{stem.rsplit('-', 1)[0]}-{content_hash((name + contents).encode())}.{suffix}"


def _with_preloads(page: str, code: dict[str, str], kit: Kit) -> str:
    """Ask at once for what the browser would otherwise discover one round trip at a time."""
    scripts = (code.get(name, "") for name in re.findall(r'<script[^>]* src="(?:\./)?(.*?)"', page))
    chunks = re.findall(r'(?:from|import)"\./([^"]+)"', "".join(scripts))
    links = [f'<link rel="modulepreload" href="{chunk}">' for chunk in dict.fromkeys(chunks)]
    links += [
        f'<link rel="preload" as="fetch" crossorigin href="assets/{kit.file_name(name)}">'
        for name in re.findall(r'<meta name="optim-preload" content="(.*?)"', page)
    ]
    return page.replace("</head>", "".join(links) + "</head>")
