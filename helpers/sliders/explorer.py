"""`explore`: the threshold slider, with boxes to type a stop and the costs in."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

import ipywidgets
from numpy.typing import ArrayLike

from helpers.errors import InputError, require_choice
from helpers.inputs import as_amount, as_budget, as_cases, as_names, as_texts, as_threshold, is_probability
from helpers.plots.style import NAMES

from .frames import Frames
from .panels import PANELS
from .scene import Scene
from .widget import FULL_LABEL, Preset, Slider, page

_COSTS = {
    "contact_cost": "연락 비용(원)",
    "buyer_value": "구매자의 가치(원)",
    "fp_cost": "오경보 1건 비용(원)",
    "fn_cost": "놓침 1건 비용(원)",
}
# For a page, which cannot compute: each money panel's name for its first cost, that cost, and the other.
_PRESET_COSTS = {"profit": ("연락 비용", "contact_cost", "buyer_value"), "cost": ("오경보 비용", "fp_cost", "fn_cost")}


def _as_panels(panels: object) -> list[str]:
    chosen = list(panels) if isinstance(panels, Iterable) and not isinstance(panels, str) else [panels]
    for name in chosen or [""]:
        require_choice("panels", name, PANELS)
    return [str(name) for name in chosen]


def _require_probability(threshold: float, last_stop: float) -> None:
    """Beside a slider of probabilities, 78 is no threshold. Only its last stop, which selects nobody, can pass 1."""
    if not 0 <= threshold <= max(last_stop, 1):
        meant = f" {threshold:g}%라는 뜻이면 {threshold:g}% 또는 {threshold / 100:g}처럼 적어 주세요."
        advice = meant if 1 < threshold <= 100 else ""
        raise InputError(f"이 점수는 0과 1 사이이므로 임곗값도 그 안이어야 합니다.{advice}")


class Explorer(Slider):
    """셀의 마지막 줄에 두면 나타나는 임곗값 슬라이더와 그림입니다."""

    def __init__(self, scene: Scene, panels: list[str], outlet: str | None) -> None:
        self._scene, self._panels = scene, panels
        super().__init__(self._frames_of(scene), outlet)

    def _frames_of(self, scene: Scene) -> Frames:
        panels = [partial(PANELS[name], scene) for name in self._panels]
        scale, start = scene.scale, scene.scale.stops.index(scene.start)
        return Frames(scale.label, scale.stops, start, panels, scene.sentence, scale.ticks, below=scene.nearest)

    def _make_widgets(self) -> None:
        super()._make_widgets()
        self._fields = {
            key: self._text_box(self._change_costs, value=f"{amount:,.15g}", description=_COSTS[key])
            for key, amount in self._scene.costs.items()
        }
        self._message = ipywidgets.HTML(layout={"margin": "0"})
        self._above += [ipywidgets.HBox(list(self._fields.values())).add_class("clf-fields"), self._message]
        self._typed = self._text_box(self._change_start, placeholder="직접 입력")
        self._beside.insert(0, self._typed)

    def _text_box(self, use: Callable[[], None], **traits: str) -> Any:
        """On Enter it calls `use`, and says what is wrong if that refuses what was typed."""

        def on_enter(_change: object) -> None:
            try:
                use()
                self._message.value = ""
            except InputError as error:
                self._message.value = f"<b role='alert'>{escape(str(error))} (그림은 바꾸기 전 그대로입니다.)</b>"

        box = ipywidgets.Text(style=FULL_LABEL, continuous_update=False, **traits)
        box.observe(on_enter, "value")
        return box

    def _change(self, **changes: Any) -> None:
        self._scene = replace(self._scene, **changes)
        self._frames = self._frames_of(self._scene)

    def _change_costs(self) -> None:
        self._change(costs={key: as_amount(field.value, _COSTS[key]) for key, field in self._fields.items()})
        self._send_frames()

    def _change_start(self) -> None:
        """What was typed becomes a stop, if it was none."""
        scene, typed = self._scene, self._typed.value
        self._typed.value = ""
        if not typed.strip():
            return
        if scene.budget is not None:
            self._change(budget=as_budget(typed, len(scene.scores), scene.unit))
        else:
            threshold = as_threshold(typed, scene.scores)
            if is_probability(scene.scores):
                _require_probability(threshold, scene.scale.stops[-1])
            self._change(threshold=threshold)
        self._lay_out()

    def _presets(self) -> Iterator[Preset]:
        money = next((panel for panel in self._panels if panel in _PRESET_COSTS), None)
        if money is None:
            return
        word, first, second = _PRESET_COSTS[money]
        factors = {
            "처음 금액": {},
            f"{word} 2배": {first: 2.0},
            "둘 다 2배": {first: 2.0, second: 2.0},
            f"{word} 절반": {first: 0.5},
        }
        for name, factor in factors.items():
            costs = {key: amount * factor.get(key, 1) for key, amount in self._scene.costs.items()}
            note = ", ".join(f"{_COSTS[key].removesuffix('(원)')} {amount:,.15g}원" for key, amount in costs.items())
            yield name, note, self._frames_of(replace(self._scene, costs=costs))

    def to_html(self, *, other_amounts: bool = True) -> str:
        """파이썬 없이도 움직이는 HTML 조각입니다. other_amounts이면 금액을 바꿔 보는 단추가 붙습니다."""
        return page(self._frames, list(self._presets()) if other_amounts else ())


def explore(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    panels: Sequence[str] = ("scores", "matrix", "metrics"),
    threshold: float | None = None,
    positive: object = None,
    names: Sequence[str] = NAMES,
    unit: str = "명",
    steps: str = "even",
    budget: int | None = None,
    contact_cost: float | None = None,
    buyer_value: float | None = None,
    fp_cost: float | None = None,
    fn_cost: float | None = None,
    texts: ArrayLike | None = None,
    outlet: str | None = None,
) -> Explorer:
    """임곗값 슬라이더와 그것을 따라 움직이는 그림을 만듭니다. 셀의 마지막 줄에 둡니다.

    panels: "scores", "matrix", "metrics", "f1", "roc", "pr", "gains", "lift",
        "profit"(contact_cost와 buyer_value 필요), "cost"(fp_cost와 fn_cost 필요) 가운데 고릅니다.
    threshold: 시작 위치입니다. 생략하면 확률은 0.5, 그 밖의 점수는 중앙값에서 시작합니다.
    names, unit: (음성, 양성)을 부르는 이름과 세는 단위입니다.
    steps: "even"은 확률을 0.01씩, "quantile"은 점수가 몰린 곳에서 촘촘하게 움직입니다.
        확률이 아닌 점수와 0.01 한 칸에 몰린 확률은 늘 "quantile"로 움직입니다.
    budget: 인원을 주면 임곗값 대신 예산을 움직입니다. 경계의 동점은 함께 뺍니다.
    texts: 리뷰처럼 한 건마다 글이 있으면, 임곗값에 가장 가까운 글을 그림 아래에 보여 줍니다.
    outlet: 그림이 나타나지 않는 환경에서는 "html"을 넣어 보세요.
    """
    labels, scores = as_cases(y_true, y_score, positive)
    require_choice("steps", steps, ("even", "quantile"))
    if budget is not None and threshold is not None:
        raise InputError("threshold와 budget은 함께 쓸 수 없습니다. 하나만 넣어 주세요.")
    if not isinstance(unit, str):
        raise InputError(f'unit에는 "명", "곳"처럼 세는 단위를 적어 주세요. 받은 값: {unit!r}')
    amounts = zip(_COSTS, (contact_cost, buyer_value, fp_cost, fn_cost), strict=True)
    scene = Scene(
        labels,
        scores,
        threshold=None if threshold is None else as_threshold(threshold, scores),
        budget=None if budget is None else as_budget(budget, len(labels), unit),
        by_quantile=steps == "quantile",
        names=as_names(names),
        unit=unit,
        costs={key: as_amount(amount, _COSTS[key]) for key, amount in amounts if amount is not None},
        texts=() if texts is None else as_texts(texts, y_true),
    )
    return Explorer(scene, _as_panels(panels), outlet)
