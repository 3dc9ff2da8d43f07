"""Taking turns, and the figures that follow, on made-up samples. Nothing here reads a clock."""

import os

import pytest

from mupq.base.errors import Failure
from mupq.bench import turns
from mupq.bench.ticks import with_ticks
from mupq.bench.turns import Contestant, Slice
from mupq.runners import host
from mupq.runners.interface import Cpu
from support.records import run_of

REPORT = (
    "timed:|sign|TSC|ticks per second:|99|resolution:|4|calls:|7|least:|50|median:|60|varied:|0"
)


class Table:
    """Contestants whose turns move a made-up clock."""

    def __init__(self):
        self.now, self.log = 0, []

    def contestant(self, name, scheme="s", seconds=0, fails_in=None):
        def take_turn(seed):
            self.log.append(name + seed.decode())
            self.now += seconds
            if self.log.count(self.log[-1]) == fails_in:
                raise Failure("planted")
            return {}

        return Contestant(scheme, take_turn)

    def play(self, contestants, seeds=(b"0",), rounds=None):
        return list(turns.take_turns(contestants, seeds, rounds, lambda: self.now))


def test_rivals_alternate_under_each_seed_and_the_order_reverses():
    table = Table()
    table.play([table.contestant("a"), table.contestant("b")], [b"0", b"1"])
    assert table.log == ["a0", "b0", "a1", "b1", "b0", "a0", "b1", "a1"] * (turns.MAX_ROUNDS // 2)


def test_a_slow_scheme_stops_early_and_its_implementations_stop_together():
    table = Table()
    quick, slow = table.contestant("q", "quick"), table.contestant("s", "slow", 100)
    rival = table.contestant("r", "slow")
    assert table.play([quick, slow, rival]) == [slow, rival, quick]
    counts = [len(each.turns[b"0"]) for each in (slow, rival, quick)]
    assert counts == [turns.MIN_ROUNDS, turns.MIN_ROUNDS, turns.MAX_ROUNDS]


def test_a_wanted_number_of_rounds_is_taken_whatever_it_costs():
    table = Table()
    table.play([table.contestant("a", seconds=100)], rounds=turns.MAX_ROUNDS + 1)
    assert len(table.log) == turns.MAX_ROUNDS + 1


def test_a_failure_in_a_late_turn_ends_only_its_own_contestant():
    table = Table()
    bad, good = table.contestant("a", fails_in=3), table.contestant("b")
    assert table.play([bad, good]) == [bad, good]
    assert (str(bad.failure), good.failure) == ("seed 0, turn 3: planted", None)
    assert (table.log.count("a0"), table.log.count("b0")) == (3, turns.MAX_ROUNDS)


def test_a_report_is_read():
    assert turns.read_turn(REPORT.split("|"), ["sign"]) == {
        "sign": Slice("TSC", 99, 4, 7, 50, 60, False)
    }


@pytest.mark.parametrize(
    "text",
    [
        REPORT[:-2],
        f"{REPORT}|{REPORT}",
        f"x|{REPORT}",
        *(REPORT.replace(a, "x") for a in ("sign", "50")),
    ],
)
def test_a_garbled_report_gives_no_figure(text):
    with pytest.raises(Failure, match="garbled output"):
        turns.read_turn(text.split("|"), ["sign"])


def signing(*by_seed, varied_keys=False):
    """Each seed has a list of its turns' fastest calls. A turn's median call takes 1000 more."""

    def turn(least):
        return {
            name: Slice("TSC", 99, 4, 7, least, least + 1000, varied_keys and name == "keypair")
            for name in ("keypair", "sign", "verify")
        }

    taken = {bytes([n]): list(map(turn, each)) for n, each in enumerate(by_seed)}
    return with_ticks(run_of(cycles=[None] * len(by_seed)), taken, Cpu(3, "Toy"), "run")[1]


def test_noisy_turns_move_the_spread_and_not_the_figure():
    quiet, noisy = signing([100] * 10 + [900] * 30), signing([*range(490, 90, -10)])
    assert (quiet.cycles, quiet.timing.spread) == (100, 0)
    assert (noisy.cycles, noisy.timing.spread) == (100, 0.9)
    assert (noisy.cycles_source, noisy.timing.turns, noisy.timing.calls) == ("timed", 40, 280)
    assert signing([100, 9000, 150, 120]).timing.spread == 0.5


def test_a_lucky_seed_does_not_stand_for_the_others():
    record = signing([100, 110, 999], [700, 770, 999], [400, 440, 999])
    assert [each.cycles for each in record.samples] == [100, 700, 400]
    assert (record.cycles, record.cycles_min, record.cycles_max) == (400, 100, 700)
    assert record.timing.spread == 0.1


def test_calls_that_vary_get_a_median_and_not_their_luckiest():
    record = signing([0, 1000, 1200], varied_keys=True)
    assert (record.cycles, record.timing.varied, record.timing.spread) == (2000, True, 0.1)


def test_the_name_is_that_of_the_chosen_cpu(tmp_path, monkeypatch):
    monkeypatch.setattr(host, "CPU_INFO", tmp_path / "cpuinfo")
    host.CPU_INFO.write_text(
        "processor\t: 0\ncpu family\t: 6\nmodel\t\t: 85\nmodel name\t: Big:  one\n\n"
        "processor\t: 1\nCPU implementer\t: 0x41\nCPU part\t: 0xd0b\n\n"
    )
    assert host.cpu_name(0) == "Big: one (family 6, model 85)"
    assert host.cpu_name(1) == f"{os.uname().machine} (implementer 0x41, part 0xd0b)"
    with pytest.raises(Failure, match="does not describe CPU 2"):
        host.cpu_name(2)
