"""The one training loop, which is transformers' Trainer."""

import math
from collections.abc import Callable
from pathlib import Path
from statistics import fmean
from time import monotonic
from typing import Any

import torch
import transformers
from transformers import DataCollatorForSeq2Seq, PrinterCallback, Trainer, TrainerCallback, TrainingArguments

from showonce.errors import BadInput
from showonce.train import models
from showonce.train.course import Course, Pair
from showonce.train.folder import Folder
from showonce.train.settings import Progress, Settings, Tell, Trained

_WARM_UP = 0.05
_RECOMPUTE_ABOVE_TOKENS = 8192
"""A batch larger than this keeps no activations and works them out again: slower, in far less memory."""
_LONGEST_FOR_FULL_ATTENTION = 4096
_LEAST_SAVE_GAP_S = 5.0
_WORK_PER_SAVE = 50
"""Training goes on for this many times as long as the last checkpoint took, so saving costs 2%."""
_RECENT_STEPS = 10


class _Batches(torch.utils.data.Dataset[list[Pair]]):
    """To the Trainer a whole batch is one item, since the course has put it together."""

    def __init__(self, batch: Callable[[int], list[Pair]], count: int) -> None:
        self._batch, self._count = batch, count

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: int) -> list[Pair]:
        return self._batch(index)


class _Arguments(TrainingArguments):
    @property
    def n_gpu(self) -> int:
        """With more, a step would take several batches, and the result would depend on the machine."""
        return min(1, super().n_gpu)


def _losses(state: Any) -> list[float]:
    return [entry["loss"] for entry in state.log_history if "loss" in entry]


class _Watcher(TrainerCallback):
    """Reports progress, and decides when to write a checkpoint."""

    def __init__(self, folder: Folder, save_every: int | None, progress: Progress, tell: Tell) -> None:
        self._folder, self._save_every, self._progress, self._tell = folder, save_every, progress, tell
        self._step_ended = self._save_at = 0.0
        self._judged = 0

    def on_train_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self._save_at = monotonic() + _LEAST_SAVE_GAP_S
        if state.global_step:
            self._tell(f"Resuming after step {state.global_step:,}.")

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self._step_ended = monotonic()
        step, every = state.global_step, self._save_every
        due = step % every == 0 if every else self._step_ended >= self._save_at
        control.should_save = due and step < state.max_steps

    def on_save(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self._folder.seal(state.global_step)
        now = monotonic()
        self._save_at = now + max(_LEAST_SAVE_GAP_S, _WORK_PER_SAVE * (now - self._step_ended))

    def on_log(self, args: Any, state: Any, control: Any, **given: Any) -> None:
        if "loss" not in (logs := given["logs"]):
            return
        if not math.isfinite(logs["loss"] + logs["grad_norm"]):
            raise BadInput(
                f"The loss stopped being a number at step {state.global_step:,}, so no model was saved. "
                "Start afresh with --replace and a lower --learning-rate."
            )
        recent = fmean(entry["loss"] for entry in state.log_history[-_RECENT_STEPS:] if "loss" in entry)
        self._progress(state.global_step, state.max_steps, f"steps, loss {recent:.3f}")

    def on_prediction_step(self, args: Any, state: Any, control: Any, **given: Any) -> None:
        total = len(given["eval_dataloader"])
        self._judged = self._judged % total + 1
        self._progress(self._judged, total, "held-out batches")


def _hardware() -> tuple[str, bool]:
    """The device, and whether it computes in bfloat16. Where that is only emulated, it is slower."""
    if torch.cuda.is_available():
        return torch.cuda.get_device_name(), torch.cuda.is_bf16_supported(including_emulation=False)
    if (accelerator := torch.accelerator.current_accelerator(check_available=True)) is not None:
        return accelerator.type, False
    able = torch.cpu.get_capabilities()
    return "cpu", bool(able.get("avx512_bf16") or able.get("amx_bf16"))


def _trainer(base: models.Base, course: Course, settings: Settings, out: Path, tell: Tell) -> Trainer:
    device, bf16 = _hardware()
    place = "the processor" if device == "cpu" else device
    tell(
        f"Training on {place} in {'bfloat16' if bf16 else 'float32'}: "
        f"examples {course.examples:,}, steps {course.steps:,}, window {course.window:,} tokens."
    )
    if not base.is_long and min(course.window, course.most_tokens) > _LONGEST_FOR_FULL_ATTENTION:
        # The system may end the process for it without a word.
        tell("A T5 needs very much memory for such a window. With --attention it needs far less.")
    arguments = _Arguments(
        output_dir=str(out),
        max_steps=course.steps,
        learning_rate=settings.learning_rate,
        warmup_steps=int(_WARM_UP * course.steps),
        optim="adamw_torch_fused",
        seed=settings.seed,
        use_cpu=device == "cpu",
        bf16=bf16,
        activation_checkpointing=course.most_tokens > _RECOMPUTE_ABOVE_TOKENS,
        per_device_train_batch_size=1,
        per_device_eval_batch_size=1,
        train_sampling_strategy="sequential",
        remove_unused_columns=False,
        dataloader_pin_memory=False,
        prediction_loss_only=True,
        save_strategy="no",
        logging_steps=1,
        logging_nan_inf_filter=False,
        disable_tqdm=True,
        report_to="none",
    )
    pad = DataCollatorForSeq2Seq(base.tokenizer)
    trainer = Trainer(
        model=base.model,
        args=arguments,
        data_collator=lambda items: pad(items[0]),
        train_dataset=_Batches(course.batch, course.steps),
    )
    trainer.remove_callback(PrinterCallback)
    return trainer


def train(
    folder: Folder,
    settings: Settings,
    course_for: Callable[[models.Base], Course],
    progress: Progress,
    tell: Tell,
) -> Trained:
    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    transformers.set_seed(settings.seed)
    # On a processor, torch's fused attention falls back to float32 for T5's position bias, and is slower.
    base = models.load(settings, kernel="eager" if _hardware()[0] == "cpu" else None)
    course = course_for(base)
    base.embed_new_tokens()
    base.tokenizer.model_max_length = course.window

    def held_out_loss() -> float | None:
        batches = _Batches(course.held_out.__getitem__, len(course.held_out))
        return float(trainer.evaluate(batches)["eval_loss"]) if course.held_out else None

    def save(path: Path) -> None:
        # The Trainer turns this off, and generating is slow without it.
        base.model.config.use_cache = base.model.generation_config.use_cache = True
        base.model.save_pretrained(path)
        base.tokenizer.save_pretrained(path)
        course.save_beside(path)

    with folder.claimed():
        trainer = _trainer(base, course, settings, folder.path, tell)
        trainer.add_callback(_Watcher(folder, settings.save_every, progress, tell))
        checkpoint = folder.last_checkpoint()
        try:
            before = held_out_loss()
            ran = trainer.train(resume_from_checkpoint=str(checkpoint) if checkpoint else None)
            after = held_out_loss()
        except RuntimeError as error:
            # The processor's allocator has no error class of its own.
            if not isinstance(error, torch.OutOfMemoryError) and "DefaultCPUAllocator" not in str(error):
                raise
            raise BadInput(
                "There is not enough memory for a batch. Lower --batch-size or --window, "
                "or make the model a LongT5 with --attention."
            ) from error
        losses = _losses(trainer.state)
        tenth = math.ceil(len(losses) / 10)
        result = Trained(
            steps=course.steps,
            examples=course.examples,
            window=course.window,
            first_loss=fmean(losses[:tenth]),
            last_loss=fmean(losses[-tenth:]),
            held_out_before=before,
            held_out_loss=after,
            held_out_instructions=list(course.held_out_instructions),
            seconds=ran.metrics["train_runtime"],
        )
        folder.finish(result, save)
    return result
