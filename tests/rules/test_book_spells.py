"""The book's spells and items, under every rule set. Each number is worked out from the book."""

import pytest

CAST = """
    ann: /init join name:Mora class:magic-user level:9 hp:60
    bob: /init join name:Cuth class:cleric level:9 hp:60 weapon:mace
    cat: /init join name:Brand class:fighter level:3 hp:60 weapon:long sword
    gm: /gm add name:Thug count:3 hd:1 hp:50 to_hit:0 morale:12
    gm: /gm add name:Warlock class:magic-user hd:11 hp:50
    gm: /init begin surprised:none
"""
SHORT = {"Mora": "ann", "Cuth": "bob", "Brand": "cat"}


@pytest.fixture
def scene(fight, book, table):
    """`Mora casts Web > Thug` is an order, and `roll` rolls. Under Weirth the foes act on segment 10."""
    verbs = {"casts": "cast spell:", "uses": "use item:", "does": ""}

    def spelled_out(line):
        who, verb, rest = [*line.split(maxsplit=2), "", "", ""][:3]
        if verb not in verbs:
            return "gm: /init roll" if who == "roll" else line
        refused, (what, _, target) = "refused " * who.startswith("!"), rest.partition(" > ")
        who = who.removeprefix("!").replace("_", " ")
        order = f"who:{who} action:{verbs[verb]}{what}{f' target:{target}' if target else ''}"
        return f"{refused}{SHORT.get(who, 'gm')}: /init declare {order}"

    if table.fight.rules.name == "weirth":
        table.patterns += [("*/initiative/*", 10), *((f"*/initiative/{name}", 1) for name in SHORT)]
    else:
        table.patterns += [("*/initiative/*", 5), ("*/initiative/party", 6)]
    fight(CAST)
    return lambda script: fight("\n".join(map(spelled_out, script.splitlines())))


def only(*names):
    return pytest.mark.parametrize("rules", names)


bx, first_edition = only("bx"), only("weirth", "speed")

EVERYWHERE = {
    "a spell must see its target": """
        Mora casts Invisibility > Mora
        Warlock casts Magic Missile > Mora
        roll
        figure name:Mora hp:60
        !Warlock casts Magic Missile > Mora
        !Thug_1 does attack > Mora
        Warlock casts Charm Person > party
        roll
        figure name:Mora conditions:!charmed
        figure name:Cuth conditions:charmed
        Warlock casts Fireball > party
        roll
        figure name:Mora hp:49 conditions:invisible
        Mora casts Read Magic
        roll
        figure name:Mora conditions:!invisible
    """,
    "a blow already ordered at the invisible is at -4": """
        Mora casts Invisibility > Brand
        Thug_1 does attack > Brand
        dice 1/attack/Thug 1/1=13
        roll
        expect attack name:Thug 1 total:9 hit:false
        roll
        count 0 attack round:2 target:Brand
    """,
    "those who detect the invisible may name them": """
        Warlock casts Invisibility > Warlock
        Mora casts Detect Invisible
        roll
        !Brand does attack > Warlock
        Mora casts Magic Missile > Warlock
        roll
        figure name:Warlock hp:<50
    """,
    "light cancels darkness, and not light": """
        Warlock casts Darkness > Brand
        Mora casts Light > Thug 1
        roll
        !Brand does attack > Thug 1
        Cuth casts Light > Brand
        Warlock casts Light > Thug 1
        roll
        figure name:Brand conditions:!blinded
        figure name:Thug 1 conditions:blinded
        count 0 save round:2
    """,
    "the blind aim no spell and throw no flask": """
        Mora casts Continual Light > Warlock
        roll
        !Warlock casts Magic Missile > Mora
        !Warlock uses flaming oil > Mora
        Warlock casts Shield
    """,
    "silence costs a spell under way, unless its caster saves": """
        gm: /init edit who:Warlock spells:Sleep x2
        Cuth casts Silence > Warlock
        Warlock casts Sleep > Brand
        dice 1/save/Warlock/1=8
        roll
        expect spell round:1 name:Warlock
        Cuth casts Silence > Warlock
        Warlock casts Sleep > Brand
        roll
        count 0 spell round:2 name:Warlock
        figure name:Warlock conditions:silenced
    """,
    "fear turns an order into flight": """
        Cuth casts Cause Fear > Thug 1
        Thug_1 does attack > Cuth
        roll
        count 0 attack
        figure name:Thug 1 conditions:fled
    """,
    "remove fear is a save at +1 a level": """
        gm: /gm effect who:Brand effect:afraid
        Cuth casts Remove Fear > party
        dice 1/save/Brand/1=7
        roll
        expect save name:Brand total:16 saved:true
        figure name:Brand conditions:[]
    """,
    "cloudkill works in two rounds, and is poison": """
        gm: /gm add name:Zombie hp:9
        Mora casts Cloudkill > foes
        dice 1/save/*=12, 2/save/Thug 1/1=12, 2/save/Thug 2/1=11, 2/save/Thug 3/1=12
        roll
        figure name:Thug 2 hp:49
        roll
        roll
        figure name:Thug 1 hp:48
        figure name:Thug 2 dead:true
        figure name:Warlock hp:48
        figure name:Zombie hp:9
        count 0 save round:3
        Cuth casts Neutralize Poison > Thug 2
        roll
        figure name:Thug 2 hp:1 dead:false
    """,
    "poison is neutralized only within ten rounds": """
        gm: /gm effect who:Brand effect:dies, save poison negates
    """
    + "roll\n" * 11
    + """
        Cuth casts Neutralize Poison > Brand
        roll
        figure name:Brand dead:true
        Cuth casts Raise Dead > party
        roll
        figure name:Brand dead:false hp:1
        !Brand does attack > Thug 1
        Cuth casts Cure Serious Wounds > Brand
        roll
        figure name:Brand hp:1
    """,
    "raise dead destroys the undead, and raises no orc": """
        gm: /gm add name:Wight hp:13
        gm: /gm add name:Orc hp:4
        gm: /gm effect who:Orc effect:dies
        Cuth casts Raise Dead > Wight
        roll
        figure name:Wight dead:true
        Cuth casts Raise Dead > Orc
        roll
        figure name:Orc dead:true
    """,
    "the confused roll each round, whatever their order": """
        Mora casts Confusion > Thug 1, Warlock
        Warlock does attack > Brand
        dice 1/save/Warlock/1=8, */chance/*=3, 2/chance/*=2
        roll
        count 1 attack round:1 name:Warlock target:Brand
        count 0 attack round:1 name:Thug 1
        count 0 save name:Thug 1
        roll
        count 1 attack round:2 name:Thug 1 target:Mora
        count 1 save round:2 name:Warlock
    """
    + "roll\n" * 11
    + """
        figure name:Warlock conditions:!confused
        count 12 save name:Warlock
    """,
    "haste doubles blows for the whole side": """
        Mora casts Haste
        roll
        Brand does attack > Thug 1
        Cuth does attack > Thug 1
        roll
        count 2 attack name:Brand
        count 2 attack name:Cuth
        Brand does aim weapon:sling > Thug 1
        roll
        count 2 attack round:3 name:Brand
    """,
    "an image takes each roll to hit, and no spell": """
        Mora casts Mirror Image
        dice 1/effect/Mora/1=2, 2/attack/Thug 1/1=20
        roll
        Mora casts Wizard Lock
        Thug_1 does attack > Mora
        Thug_2 does attack > Mora
        roll
        figure name:Mora hp:60 conditions:!mirrored
        expect spell round:2 name:Mora
        now 3 orders
    """,
    "a web burns": """
        Mora casts Web > Thug 1, Thug 2
        roll
        Brand does attack weapon:torch > Thug 1
        dice 2/attack/Brand/1=20, 2/effect/*=4
        roll
        figure name:Thug 1 hp:45
        figure name:Thug 2 hp:46
        Brand does hold
        roll
        figure name:Thug 2 conditions:webbed
        roll
        figure name:Thug 2 hp:46 conditions:!webbed
    """,
    "an ogre tears free in 4 rounds": """
        gm: /gm add name:Ogre hp:20
        Mora casts Web > Ogre
        Ogre does attack > Mora
        roll
        roll
        roll
        figure name:Ogre conditions:webbed
        roll
        figure name:Ogre conditions:!webbed
    """,
    "dispel magic may fail on a higher caster's spell, and spares a potion": """
        Warlock casts Hold Monster > Brand
        Brand uses Potion of Flying
        roll
        Mora casts Dispel Magic > Brand
        dice 2/chance/Mora/1=10, 3/chance/Mora/1=11
        roll
        figure name:Brand conditions:held
        Mora casts Dispel Magic > Brand
        roll
        figure name:Brand conditions:!held
        figure name:Brand conditions:flying
        Mora casts Dispel Magic
        roll
        now 4 stopped
    """,
    "dispel evil destroys or drives off": """
        gm: /gm add name:Wight count:2 hp:13
        Cuth casts Dispel Evil > Wight 1
        dice */save/*=17
        roll
        expect save total:15 saved:false
        figure name:Wight 1 dead:true
        Cuth casts Dispel Evil > foes
        roll
        figure name:Wight 2 dead:false conditions:fled
        figure name:Thug 1 conditions:!fled
    """,
    "a death spell spares friends, the undead and those over 7 HD": """
        gm: /gm add name:Skeleton hp:4
        Brand does attack > Thug 1
        roll
        Mora casts Death Spell > foes
        dice 2/effect/Mora/*=8
        roll
        count 3 effect dies:true
        count 3 save
    """,
    "a shell stops spells both ways": """
        Mora casts Anti-Magic Shell
        Warlock casts Lightning Bolt > Mora
        roll
        figure name:Mora hp:60
        !Mora casts Sleep > Thug
    """,
    "feeblemind is for arcane casters, at -4": """
        Mora casts Feeblemind > Thug 1
        roll
        count 0 save
        Mora casts Feeblemind > Warlock
        dice 2/save/Warlock/1=11
        roll
        !Warlock casts Shield
    """,
    "disease is -2 to hit, and bars healing": """
        gm: /gm hp who:Thug 1 change:-10
        Cuth casts Cause Disease > Thug 1
        Thug_1 does attack > Cuth
        dice */attack/*=11
        roll
        expect attack total:9
        Cuth casts Cure Serious Wounds > Thug 1
        roll
        figure name:Thug 1 hp:40
        Cuth casts Cure Disease > Thug 1
        roll
        figure name:Thug 1 conditions:!diseased
    """,
    "snakes that attack are charmed for rounds": """
        gm: /gm add name:Rock Python count:2 hp:20
        Cuth casts Snake Charm > foes
        Rock_Python does attack > Cuth
        roll
        figure name:Rock Python 1 conditions:charmed
        count 1 effect condition:charmed
        roll
        figure name:Rock Python 1 conditions:!charmed
    """,
    "a ward of 10 feet takes its caster too": """
        Mora casts Protection from Evil 10' Radius > Brand
        roll
        count 2 effect condition:in a warding circle
        figure name:Mora conditions:in a warding circle
    """,
    "a friend makes no save against being sent away": """
        Mora casts Teleport > Brand
        Warlock casts Dimension Door > Cuth
        dice 1/save/Cuth/1=9
        roll
        count 1 save
        figure name:Brand conditions:fled
        figure name:Cuth conditions:!fled
        now 2 orders
    """,
    "telekinesis lasts while its caster concentrates": """
        Mora casts Telekinesis > Thug 1
        Thug_1 does attack > Mora
        roll
        Brand does attack > Thug 1
        roll
        count 0 attack
        Mora casts Read Magic
        roll
        figure name:Thug 1 conditions:!lifted
        Mora casts Telekinesis > Thug 1
        Thug_2 does attack > Mora
        dice 4/attack/Thug 2/1=19
        roll
        figure name:Thug 1 conditions:!lifted
    """,
    "a foe is polymorphed, and a friend's new form is asked": """
        Mora casts Polymorph Others > Thug
        roll
        count 1 effect condition:polymorphed
        Mora casts Polymorph Others > Brand
        roll
        now 2 stopped
        gm: /init next
        figure name:Brand conditions:!polymorphed
    """,
    "the caster of magic jar lies senseless": """
        Mora casts Magic Jar > Thug 1
        roll
        figure name:Thug 1 conditions:charmed
        figure name:Mora conditions:unconscious
    """,
    "corpses rise, for 1 HD a level": """
        gm: /gm add name:Ogre hp:20
        gm: /gm effect who:Thug, Ogre effect:dies
        Mora casts Animate Dead > foes
        roll
        figure name:Risen (party) 3 side:party hd:2 hp:2 ac:11
        count 3 effect also:walks again
        roll
        count 3 attack target:Warlock
        Mora casts Animate Dead > Warlock
        roll
        now 3 stopped
    """,
    "a wall is asked, and a lock is only told": """
        Mora casts Wizard Lock
        roll
        Mora casts Wall of Fire
        roll
        now 2 stopped
        shown Under 4 HD cannot pass
    """,
    "resistance to fire from a spell and a potion adds": """
        Cuth casts Resist Fire > Brand
        Brand uses Potion of Fire Resistance
        roll
        Warlock casts Fireball > Brand
        Thug_1 uses flaming oil > Brand
        dice */effect/*=4, */attack/*=19
        roll
        roll
        expect save name:Brand total:5
        figure name:Brand hp:38
    """,
    "two potions cancel and sicken": """
        Brand uses Potion of Heroism
        roll
        Brand uses Potion of Healing
        roll
        figure name:Brand conditions:heroic
        Brand uses Potion of Speed
        roll
        figure name:Brand conditions:["sick"]
    """,
    "heroism is three levels at level 3": """
        Brand uses Potion of Heroism
        Mora uses Potion of Heroism
        dice */effect/Brand/*=2, */attack/*=15, */damage/Thug 1/*=6
        roll
        Brand does attack > Thug 1
        Thug_1 does attack > Brand
        roll
        expect attack name:Brand total:17
        figure name:Brand hp:60
        figure name:Mora conditions:!heroic
    """,
    "a gas cannot attack, and plain weapons do it no harm": """
        Brand uses Potion of Gaseous Form
        roll
        !Brand does attack > Thug 1
        !Brand uses flaming oil > Thug 1
        Thug_1 does attack to_hit:10 > Brand
        dice */attack/*=19
        roll
        figure name:Brand hp:60
    """,
    "a wand is for arcane casters, and a staff heals each once": """
        !Brand uses Wand of Cold > Thug
        !Cuth uses Wand of Fear > Thug
        !Mora uses Staff of Healing > Brand
        gm: /gm hp who:Brand change:-10
        Mora uses Wand of Paralysation > Thug
        Cuth uses Staff of Healing > Brand
        roll
        count 3 save against:13
        count 3 effect condition:paralysed
        Cuth uses Staff of Healing > Brand
        roll
        figure name:Brand hp:52
    """,
    "a plain figure of the GM's is human": """
        Brand uses Potion of Control Human > Thug 1
        roll
        figure name:Thug 1 conditions:charmed
    """,
    "dispel magic sends the conjured away": """
        gm: /gm add name:Imp hd:2 hp:9 special:conjured
        Mora casts Dispel Magic > foes
        roll
        figure name:Imp conditions:fled
        count 1 effect condition:fled
    """,
    "a bolt starts within 180 feet, and a touch needs reach": """
        gm: /gm field distance:190
        Mora casts Lightning Bolt > Thug
        Cuth casts Cause Light Wounds > Thug 1
        roll
        count 0 effect
        count 0 attack
    """,
}


@pytest.mark.parametrize("name", EVERYWHERE)
def test_under_every_rule_set(scene, name):
    scene(EVERYWHERE[name])


BASIC = {
    "of two spells on damage the best counts": """
        Cuth casts Bless
        roll
        Cuth casts Striking > Brand
        Brand does attack > Thug 1
        dice */attack/*=10, */damage/*=3
        roll
        expect attack total:11 damage:6
    """,
    "growth doubles an animal's damage, and outdoes a blessing": """
        gm: /gm add name:Wolf hp:9 side:party
        Cuth casts Bless
        roll
        Cuth casts Growth of Animal > Wolf
        Wolf does attack > Thug 1
        dice */attack/*=15, */damage/*=3
        roll
        expect attack name:Wolf damage:6
    """,
    "an item adds to a spell": """
        Cuth casts Protection from Evil
        roll
        Cuth uses Potion of Invulnerability
        Thug_1 does attack > Cuth
        Thug_2 does attack > Cuth
        dice 2/attack/Thug 1/1=12, 2/attack/Thug 2/1=13
        roll
        expect attack name:Thug 1 hit:false
        expect attack name:Thug 2 hit:true
    """,
    "oil does nothing in either round to one that needs magic": """
        gm: /gm add name:Gargoyle hp:20
        gm: /gm add name:Red Dragon hp:40
        gm: /gm add name:Wight hp:20
        Brand uses flaming oil > Gargoyle
        Mora uses flaming oil > Red Dragon
        Cuth uses holy water > Wight
        dice */attack/*=19, 1/effect/*=3, 2/effect/*=5
        roll
        roll
        figure name:Gargoyle hp:20
        figure name:Red Dragon hp:40
        figure name:Wight hp:12
    """,
    "sleep spares 4+2 HD, and counts 3+2 as 3": """
        gm: /gm add name:Hulk hd:4+2 hp:20
        gm: /gm add name:Brute count:2 hd:3+2 hp:20
        Mora casts Sleep > Hulk
        roll
        count 0 effect condition:asleep
        Mora casts Sleep > Brute
        dice 2/effect/Mora/*=3
        roll
        count 2 effect condition:asleep
    """,
    "blight lowers morale": """
        gm: /gm add name:Guard count:4 hd:1 hp:1 morale:8
        Cuth casts Blight > Guard
        Brand does attack > Guard 1
        dice */attack/*=15, */morale/*=4
        roll
        expect morale name:Guard total:8 holds:false
    """,
    "one who flees keeps a spell's AC": """
        gm: /init edit who:Mora shield:true
        Mora casts Shield
        roll
        Mora does flee
        Thug_1 does attack > Mora
        dice 2/attack/Thug 1/1=12
        roll
        expect attack total:14 hit:false
    """,
    "the mindless and animals are not subdued": """
        gm: /gm add name:Zombie hp:9
        gm: /gm add name:Wolf hp:9
        !Brand does subdue > Zombie
        !Brand does subdue > Wolf
    """,
    "a shot has its range, and +2 at one who flees": """
        gm: /gm field distance:160
        Brand does shoot weapon:short bow > Thug 1
        dice */attack/*=10
        roll
        count 0 attack
        gm: /gm field distance:0
        Brand does shoot > Thug 1
        Thug_1 does flee
        roll
        expect attack total:13
    """,
    "morale is checked at a death and at half, and then never": """
        gm: /gm add name:Guard count:6 hd:1 hp:4 morale:7 side:watch
        gm: /gm effect who:Guard 1 effect:asleep
        roll
        count 0 morale
        gm: /gm effect who:Guard 2 effect:dies
        roll
        gm: /gm effect who:Guard 3 effect:asleep
        roll
        gm: /gm effect who:Guard 4 effect:dies
        roll
        expect morale round:2 holds:true
        expect morale round:3 holds:true
        count 2 morale
    """,
    "a score of 2 does not fight": """
        gm: /gm add name:Clerk hd:1 hp:4 morale:2
        Clerk does attack > Brand
        roll
        count 0 attack
        count 0 morale
    """,
    "dispel magic is on the magic-user's list alone": """
        !Cuth casts Dispel Magic > Brand
        Cuth casts Flame Strike > Thug 1
        !Mora casts Flame Strike > Thug 1
        Brand casts Word of Thunder
    """,
}


@bx
@pytest.mark.parametrize("name", BASIC)
def test_under_the_basic_rules(scene, name):
    scene(BASIC[name])


FIRST_EDITION = {
    "each band of sleep counts double the one below": """
        gm: /gm add name:Guard count:3 hd:2 hp:9
        Mora casts Sleep > Guard, Thug
        dice 1/effect/Mora/*=2
        roll
        count 5 effect condition:asleep
        figure name:Guard 3 conditions:!asleep
    """,
    "an ogre sleeps on 1d2 - 1": """
        gm: /gm add name:Ogre hp:20
        Mora casts Sleep > Ogre
        roll
        figure name:Ogre conditions:!asleep
        Mora casts Sleep > Ogre
        dice 2/effect/Mora/1=2
        roll
        figure name:Ogre conditions:asleep
    """,
    "hold person alone is -3 from a magic-user and -2 from a cleric": """
        Mora casts Hold Person > Thug 1
        Cuth casts Hold Person > Thug 2
        dice */save/*=18
        roll
        count 1 save name:Thug 1 total:15
        count 1 save name:Thug 2 total:16
    """,
    "shield stops magic missile, and adds to saves": """
        Mora casts Shield
        Warlock casts Magic Missile > Mora
        roll
        figure name:Mora hp:60
        Warlock casts Fireball > Mora
        roll
        expect save name:Mora total:2
    """,
    "two wards add, and one blow breaks both": """
        gm: /gm add name:Bone Golem hp:30
        Cuth casts Protection from Evil > Cuth
        Mora casts Protection from Evil 10' Radius
        Bone_Golem does attack > Cuth
        roll
        count 0 attack
        Cuth does attack > Bone Golem
        roll
        expect attack name:Bone Golem ac:13
    """,
    "a reverse takes the same dice": """
        Cuth casts Cause Serious Wounds > Thug 1
        dice */attack/*=15, */effect/*=max
        roll
        figure name:Thug 1 hp:33
    """,
    "spells of different names add, and prayer hinders the enemy's saves": """
        Cuth casts Prayer
        roll
        Cuth casts Bless
        roll
        Brand does attack > Thug 1
        Mora casts Charm Person > Thug 2
        dice */attack/*=10, */save/*=16
        roll
        count 1 attack total:12
        count 1 save total:15
    """,
}


@first_edition
@pytest.mark.parametrize("name", FIRST_EDITION)
def test_in_first_edition_form(scene, name):
    scene(FIRST_EDITION[name])


def test_a_players_own_summary_hides_nothing_from_the_gm(scene):
    scene("""
        Mora casts Knock effect:dies, says "a small bang" > Thug 1
        replied A small bang.
        roll
        shown If it works: death.
    """)


def test_a_turn_is_60_rounds_under_the_basic_rules_and_else_10(scene, table, rules):
    scene("Cuth casts Striking > Brand\nroll")
    assert table.events("effect")[0]["last_round"] == (61 if rules == "bx" else 11)
