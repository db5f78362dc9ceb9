import random

from clf_course.questions.kinds import Generator, Number


def kappa(rng: random.Random) -> Number:
    # With half of the cases predicted positive, chance is one half and the sums stay in one's head.
    half = rng.choice([50, 100])
    tp, fn = rng.randrange(half // 2, half, 5), rng.randrange(5, half // 2 - 5, 5)
    fp, tn = half - tp, half - fn
    accuracy, rate = (tp + tn) / (2 * half), (tp + fn) / (2 * half)
    subject = rng.choice(["대출 연체", "구독 해지", "쿠폰 사용"])
    table = f"| | 실제 양성 | 실제 음성 |\n|---|---:|---:|\n| **예측 양성** | {tp} | {fp} |\n| **예측 음성** | {fn} | {tn} |"
    return Number(
        topic="kappa",
        title="카파 구하기",
        text=f"{subject} 예측 모델의 오분류표입니다. **카파**는 얼마일까요?\n\n{table}",
        unit="비율",
        answer=(accuracy - 0.5) / 0.5,
        right="우연히 맞힐 몫을 뺀 성적입니다.",
        mistakes={
            accuracy: "정분류율입니다. 우연히 맞힐 비율을 빼고, 남은 여지로 나눠 주세요.",
            accuracy - 0.5: "우연보다 더 맞힌 몫까지는 맞습니다. (1 − 우연)으로 나눠 주세요.",
        },
        hint="우연히 맞힐 비율은 (예측 양성의 비율 × 실제 양성의 비율) + (예측 음성의 비율 × 실제 음성의 비율)입니다.",
        solution=f"정분류율은 ({tp} + {tn}) ÷ {2 * half} = {accuracy:g}, 우연은 0.5 × {rate:g} + 0.5 × {1 - rate:g} = 0.5입니다. "
        f"카파는 ({accuracy:g} − 0.5) ÷ (1 − 0.5) = {2 * accuracy - 1:.3g}입니다.",
        facts={"tp": tp, "fp": fp, "fn": fn, "tn": tn},
    )


GENERATORS: dict[str, Generator] = {"kappa": kappa}
