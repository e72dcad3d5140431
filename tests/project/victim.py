"""Forks, on each line of input, a process that saves, uploads, embeds and trains until it is killed."""

import json
import os
import secrets
import sys
import threading
from itertools import count
from pathlib import Path

from tests.project.helpers import tiny_table, whole
from wtc_core.encoders.embed import open_encoder
from wtc_core.jobs.kinds import Kind
from wtc_core.jobs.queue import process_name
from wtc_core.jobs.tasks import Tasks
from wtc_core.jobs.work import work
from wtc_core.jobs.worker import Worker
from wtc_core.progress import ignore_progress
from wtc_core.project.library import question_in


def be_the_app_and_its_worker(project):
    me, worker = process_name(os.getpid()), Worker()

    def clicks():
        for step in count():
            word, row = secrets.token_hex(3), secrets.randbelow(280)
            if step % 4 == 0 and step < 20:
                project.classes.add_words(row % 4, [word])
                print(json.dumps(["word", word]), flush=True)
                project.corrections.give([row], [row % 4])
                print(json.dumps(["row", row]), flush=True)
            if step == 0 and row % 4 == 0:
                whole(project).add_file(tiny_table((8, 4, 4, 4), secrets.randbelow(10**9)), "more.csv")
            if not work(project).jobs.active():
                recipe = project.recipe()
                work(project).jobs.add(Kind.TRAIN, recipe.digest, me, {"recipe": recipe.to_json()})
                yield json.dumps([me, str(project.folder)])
            threading.Event().wait(0.03)

    threading.Thread(target=worker.listen, args=[clicks()]).start()
    worker.serve()


def warm_up(project):
    """Trains once, so that no victim spends its short life loading libraries."""
    recipe = project.recipe()
    job = work(project).jobs.add(Kind.TRAIN, recipe.digest, process_name(os.getpid()), {"recipe": recipe.to_json()})
    Tasks(project).run(job, ignore_progress)
    work(project).jobs.move(job, "queued", "done")
    open_encoder(recipe.settings.encoders[0].pinned(), "cpu")


if __name__ == "__main__":
    warm_up(question_in(Path(sys.argv[1])))
    for _ in sys.stdin:
        if os.fork() == 0:
            print(os.getpid(), flush=True)
            be_the_app_and_its_worker(question_in(Path(sys.argv[1])))
        os.wait()
        print("\nended", flush=True)
