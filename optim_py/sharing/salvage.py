"""What can be kept of a damaged link or snippet."""

from optim_py.errors import InputError
from optim_py.optimisers.runner import read_runner
from optim_py.reading import split_specs
from optim_py.sharing.pins import Scene, Subject, pin


def _sound_part(spec: str, faults: list[str]) -> str:
    """`spec` without the settings that are refused; nothing if its optimiser is."""
    name, _, settings = spec.partition(":")
    kept: list[str] = []
    for pair in ["", *filter(None, settings.split(","))]:
        try:
            read_runner(f"{name}:{','.join([*kept, pair])}")
            kept += [pair] if pair else []
        except InputError as error:
            faults.append(str(error))
            if not pair:
                return ""
    return f"{name}:{','.join(kept)}" if kept else name


def _sound_field(text: str, faults: list[str]) -> str:
    specs = []
    for spec in split_specs(text):
        try:
            specs.append(read_runner(spec).spec)
        except InputError:
            specs.append(_sound_part(spec, faults))
    return " ".join(filter(None, specs))


def salvage(subject: Subject) -> tuple[Scene, list[str]]:
    """The scene without the values that are refused, and why each was."""
    try:
        return pin(subject), []
    except InputError:
        kept: Scene = {}
        faults: list[str] = []
    for key, given in subject.scene.items():
        try:
            is_field = key.startswith("optimiser") and not subject.has_own_code
            text = _sound_field(given, faults) if is_field else given
            own = {"code": subject.scene["code"]} if subject.has_own_code else {}
            if text or not given:
                pin(subject.on(kept | own | {key: text}))
                kept[key] = text
        except InputError as error:
            faults.append(str(error))
    return kept, faults
