"""The ids in posted messages, which must mean the same for ever."""

from dataclasses import replace

import pytest

from bot.messages import presses as p
from bot.messages.custom_ids import CustomId
from bot.messages.message import Choice, Message, menus_of
from db.games import OfferedBy
from rules.competitions.competition import Verdict
from rules.core.armies.editing import Place
from rules.core.game.answers import Nudge
from rules.core.sides import Side

RED, BLUE = Side.RED, Side.BLUE

FIRST_RELEASE = {
    "wh:accept:7:0::": p.Accept(7),
    "wh:decline:7:0::": p.CallOff(7),
    "wh:army:7:0::": p.ChooseReadyArmy(7),
    "wh:mine:7:0::": p.ListOwnArmies(7),
    "wh:own:7:0::": p.ChooseOwnArmy(7),
    "wh:rematch:7:90::": p.Rematch(7, 90),
    "wh:end:7:12:r:": p.AllowEnd(7, 12, RED),
    "wh:undo:7:12:b:": p.AllowUndo(7, 12, BLUE),
    "wh:refuse:7:12:b:": p.RefuseRequest(7, 12, BLUE),
    "wh:seat:7:0:r:101 102": p.TakeSeat(7, RED, 101, 102),
    "wh:refuse:7:0:r:101 102": p.RefuseSeat(7, RED, 101, 102),
    "wh:order:7:12:b:B1 flee": p.GiveOrder(7, 12, BLUE, order="B1 flee"),
    "wh:panel:7:0::": p.OpenPanel(7),
    "wh:panel:7:12:p:": p.OpenPanel(7, 12, planning=True),
    "wh:unit:7:12:rp:R1": p.PickUnit(7, 12, RED, True, "R1"),
    "wh:try:7:12:r:R1 wheel 30; hold": p.PreviewOrder(7, 12, RED, False, "R1 wheel 30; hold"),
    "wh:nudge:7:12:r:0R1 hold": p.NudgeOrder(7, 12, RED, False, "R1 hold", nudge=Nudge.TURN_LEFT),
    "wh:nudge:7:12:r:3R1 to 3,4": p.NudgeOrder(7, 12, RED, False, "R1 to 3,4", nudge=Nudge.BACK),
    "wh:ok:7:12:b:B2 advance 3": p.ConfirmOrder(7, 12, BLUE, False, "B2 advance 3"),
    "wh:edit:7:12:bp:drop; 9f": p.EditPlan(
        7, 12, BLUE, True, edit=p.PlanEdit.DROP_LAST, checksum="9f"
    ),
    "wh:standing:7:12:r:": p.OpenStandingOrders(7, 12, RED),
    "wh:standing:7:12:r:spare": p.OpenStandingOrders(7, 12, RED, False, "spare"),
    "wh:roll:0:0::2d6; 1d6 # to hit: left": p.RollAgain("2d6; 1d6 # to hit: left"),
    "wh:resolve:0:0::regiments/melee 10 dice, 4/3": p.ResolveAgain(
        "regiments", "melee 10 dice, 4/3"
    ),
    "wh:rule:0:0::regiments/charge": p.ShowRule("regiments/charge"),
    "wh:paste:0:0::?": p.PasteList(p.ANY_GAME),
    "wh:pasteas:0:0::?; Tide": p.PasteNamedList(p.ANY_GAME, "Tide"),
    "wh:build:3:5::": p.OpenBuilder(3, 5),
    "wh:build:3:5::0r": p.OpenBuilder(3, 5, Place(0, attached=True)),
    "wh:show:3:5::": p.ShowArmy(3, 5),
    "wh:add:3:5::": p.AddUnit(3, 5),
    "wh:dial:3:5::1; size": p.ChangeUnit(3, 5, place=Place(1), menu="size"),
    "wh:remove:3:5::0": p.RemoveUnit(3, 5, place=Place(0)),
    "wh:size:3:5::": p.Resize(3, 5),
    "wh:name:3:5::": p.AskName(3, 5),
    "wh:rename:3:5::": p.Rename(3, 5),
    "wh:faction:0:0::squads": p.BrowseFactions("squads"),
}
LATER = {
    "wh:join:0:0::4": p.JoinEvent(4),
    "wh:leave:0:0::4": p.LeaveEvent(4),
    "wh:standings:0:0::4; 9": p.ShowStandings(4, 9),
    "wh:round:0:0::4; 2": p.ShowRound(4, 2),
    "wh:drop:0:0::4; 101": p.ConfirmDrop(4, 101),
    "wh:cancel:0:0::4": p.ConfirmCancel(4),
    "wh:correct:0:0::4; 8; both lose; 11": p.ConfirmCorrection(4, 8, Verdict.BOTH_LOSE, 11),
    "wh:call:3:5::2r": p.AskUnitName(3, 5, place=Place(2, True)),
    "wh:called:3:5::0; Old Guard": p.NameUnit(3, 5, place=Place(0), name="Old Guard"),
    "wh:adjust:7:12:r:0a1b": p.AllowAdjustment(7, 12, RED, "0a1b"),
    "wh:noadjust:7:12:b:0a1b": p.RefuseAdjustment(7, 12, BLUE, "0a1b"),
    "wh:repeat:3:5::2": p.RepeatUnit(3, 5, place=Place(2)),
    "wh:terms:7:0::": p.OpenTerms(7),
    "wh:terms:7:0::map": p.OpenTerms(7, "map"),
    "wh:term:7:0::points": p.ChangeTerm(7, "points"),
    "wh:against:7:0::": p.ChooseOpponent(7),
    "wh:invite:7:0::": p.InvitePerson(7),
    "wh:help:0:0::orders; squads": p.ShowHelp("orders", "squads"),
    "wh:steps:7:12::9": p.StepThrough(7, 12, 9),
    "wh:steps:7:12::9; 1": p.StepThrough(7, 12, 9, part=1),
    "wh:step:7:0::12; 2": p.ShowStep(7, 12, 2),
    "wh:replay:7:0::": p.Replay(7),
    "wh:units:7:12:r:": p.ShowUnits(7, 12, RED),
    "wh:line:7:1::": p.AcceptLine(7, 1),
    "wh:ending:7:12:r:": p.PreviewEnding(7, 12, RED),
    "wh:ending:7:12:r:True": p.PreviewEnding(7, 12, RED, of_turn=True),
    "wh:unit:7:12:r:R1; 2": p.PickUnit(7, 12, RED, False, "R1", 2),
    "wh:group:7:12:r:R1 R2; R9": p.PickGroup(7, 12, RED, False, "R1 R2", "R9"),
    "wh:draft:7:12:rp:R1 hold": p.DraftOrder(7, 12, RED, True, "R1 hold"),
    "wh:edit:7:12:rp:play; 0": p.EditPlan(7, 12, RED, True, edit=p.PlanEdit.PLAY, checksum="0"),
    "wh:accept:7:0::2": p.Accept(7, 2),
    "wh:act:7:12:r:R1 advance 3; left 10": p.ActFor(7, 12, RED, "R1 advance 3; left 10"),
    "wh:concede:7:12:r:": p.Concede(7, 12, RED),
    "wh:award:7:0:b:": p.Award(7, BLUE),
    "wh:award:7:0::": p.Award(7, None),
    "wh:pause:7:12:r:1700000000; 7": p.AllowPause(7, 12, RED, 1700000000, 7),
    "wh:nopause:7:12:r:1700000000; 0": p.RefusePause(7, 12, RED, 1700000000, 0),
    "wh:refuse:7:12:b:undo": p.RefuseRequest(7, 12, BLUE, p.Request.UNDO),
    "wh:seat:7:0:r:1 2 1700000000 holder": p.TakeSeat(7, RED, 1, 2, 1700000000, OfferedBy.HOLDER),
    "wh:policy:0:0::": p.ShowPolicy(),
    'wh:save:0:0::squads; {"name":"A; B"}': p.SaveList("squads", '{"name":"A; B"}'),
    "wh:delarmy:3:0::Old Guard": p.DeleteArmy(3, name="Old Guard"),
    "wh:delpack:0:0::Rats": p.DeletePack("Rats"),
}
PICKED = [
    ("wh:new:0:0::?; 0", ["squads"], p.NewArmy(p.ANY_GAME, 0, picked="squads")),
    ("wh:new:0:0::squads; 500; Mine", ["Rats"], p.NewArmy("squads", 500, "Mine", "Rats")),
    ("wh:army:7:0::", ["Gate Watch"], p.ChooseReadyArmy(7, "Gate Watch")),
    ("wh:try:7:1:r:R1 run 3", ["shoot B1"], p.PreviewOrder(7, 1, RED, False, "R1 run 3; shoot B1")),
    ("wh:paste:0:0::squads", ["A; B\nC"], p.PasteList("squads", "A; B\nC")),
    ("wh:show:0:0::", ["3"], p.ShowArmy(picked_id=3)),
    ("wh:build:3:5::", ["2"], p.OpenBuilder(3, 5, Place(2))),
    (
        "wh:dial:3:5::1; k",
        ["a", "b"],
        p.ChangeUnit(3, 5, place=Place(1), menu="k", values=("a", "b")),
    ),
    ("wh:size:3:5::", ["1000"], p.Resize(3, 5, 1000)),
    ("wh:faction:0:0::?", ["squads"], p.BrowseFactions(p.ANY_GAME, "squads")),
]


@pytest.mark.parametrize(("written", "press"), (FIRST_RELEASE | LATER).items())
def test_an_id_is_read_and_written_as_it_always_was(written, press):
    assert CustomId.parse(written).press() == press
    assert str(CustomId.of(press)) == written


@pytest.mark.parametrize(("written", "picked", "press"), PICKED)
def test_what_is_picked_or_typed_fills_the_last_fields(written, picked, press):
    assert CustomId.parse(written).press(picked) == press


def test_the_menu_of_a_new_army_is_written_as_it_always_was():
    assert str(CustomId.of(p.NewArmy(p.ANY_GAME, 0))) == "wh:new:0:0::?; 0"
    assert str(CustomId.of(p.NewArmy("squads", 500, "Mine"))) == "wh:new:0:0::squads; 500; Mine"


def test_every_kind_of_press_is_pinned():
    pinned = [*FIRST_RELEASE, *LATER, *(written for written, *_ in PICKED)]
    assert {written.split(":")[1] for written in pinned} == set(p.KINDS)


def test_the_epoch_the_page_and_a_stashed_text_keep_their_places():
    press = p.PreviewOrder(7, 1, RED, True, "R1 hold; " * 20)
    rows = menus_of("More", press, [Choice(str(n), str(n)) for n in range(26)])
    message = replace(Message(rows=rows), epoch="a1b2c3", stash_keys={press.order: "key"})
    written = [str(message.id_of(menu)) for (menu,) in rows]
    assert written == ["wha1b2c3:try:7:1:rps:key", "wha1b2c3:try:7:1:rps1:key"]
    read = CustomId.parse(written[1])
    assert (read.epoch, read.stashed, read.text) == ("a1b2c3", True, "key")


@pytest.mark.parametrize("written", ["", "xx:ok:1:1::", "wh:gone:1:1::", "wh:nudge:1:1:r:R1"])
def test_an_id_that_we_never_wrote_has_no_press(written):
    custom_id = CustomId.parse(written)
    assert not (custom_id and custom_id.press())
