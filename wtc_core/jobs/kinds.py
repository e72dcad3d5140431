"""Every kind of job. To add one, give it a line here and a method in `Tasks`."""

from dataclasses import dataclass
from enum import Enum, unique


@dataclass(frozen=True)
class _About:
    task: str  # the method of `Tasks` that does it, with the job's arguments
    title: str
    is_unasked: bool = False  # starts by itself, and shows in every page's header
    gives_way: bool = True  # is set aside, and queued again, as soon as a more urgent job waits


@unique
class Kind(Enum):
    """The most urgent first."""

    INDEX = _About("index", "Counting the words", is_unasked=True, gives_way=False)
    TRAIN = _About("train", "Training", gives_way=False)
    DRAFT = _About("draft_classes", "Drafting the classes")
    LABEL_NEW_FILE = _About("label_new_file", "Labelling the file")
    LABEL_ADDED_FILES = _About("label_added_files", "Labelling the new file", is_unasked=True)
    MAP = _About("draw_map", "Drawing the map")
    VARIANTS = _About("train_variants", "Training for comparison")
    FINISH = _About("finish_first_labels", "Labelling all texts", is_unasked=True)
    EMBED = _About("embed", "Reading the texts", is_unasked=True)
    WARM_UP = _About("embed", "Getting ready")
    # Not the worker's: see `assisting.py`.
    ASSIST = _About("", "The assistant's work")
    NAME_DRAFT = _About("", "Naming the classes")

    @property
    def urgency(self) -> int:
        """The lowest goes first."""
        return list(Kind).index(self)
