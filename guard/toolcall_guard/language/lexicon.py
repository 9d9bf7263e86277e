"""Everyday English: the closed classes of words, kinds of verb, opposites, and other words for the same thing.

Nothing here names a tool. A catalog's own words come from its schemas, in `profiles`.
"""

from __future__ import annotations

from toolcall_guard.language.words import BREAKS, stem, stem_set, word_set

DETERMINERS = word_set("the a an my our your his her their this that these those some any all every each both one")
PREPOSITIONS = word_set(
    "about across after against around as at before behind between by during for from in inside into near of off on "
    "onto out outside over per through till to towards under until up down via with within without"
)
PARTICLES = word_set("on off up down")
AUXILIARIES = word_set("am is are was were do does did has have had can could will would shall should may might must")
SUBJECTS = word_set("i we you he she it they who someone somebody nobody")
QUESTION_WORDS = word_set("what which who whom whose when where why how")
NEGATIONS = word_set("not never no")
CONJUNCTIONS = word_set("and or but so if then than because unless once while since though although")
JOINERS = word_set("and but so then because")
"""The conjunctions at which a new clause starts."""
FUNCTION_WORDS = (
    DETERMINERS
    | PREPOSITIONS
    | AUXILIARIES
    | SUBJECTS
    | QUESTION_WORDS
    | NEGATIONS
    | CONJUNCTIONS
    | word_set("me us him its them yes be been being there here please just now also too very thanks thank")
    | word_set("much many")
)
NO_CONTENT = FUNCTION_WORDS | BREAKS

READING_VERBS = word_set(
    "get list show search find check read look lookup fetch query describe view display calculate compute convert "
    "translate define count track retrieve return inspect browse compare estimate summarize summarise explain "
    "measure verify validate monitor ping preview locate see diff grep work tell say give provide analyze analyse "
    "evaluate solve recommend suggest identify discover forecast quote review examine explore detect obtain answer"
)
READING_STEMS = frozenset(map(stem, READING_VERBS))
UNDOING_VERBS = word_set(
    "cancel delete remove erase wipe clear undo stop pause discard unsubscribe uninstall revoke abort scrap dismiss "
    "refund revert disable deactivate purge destroy terminate end void invalidate"
)
RECORDING_VERBS = word_set("log record note report register journal")

# Verbs on one line name one kind of action. A verb may stand on several.
_ACTIONS = """
    delete remove erase wipe clear trash bin discard drop rid ditch scrap purge destroy dump nuke
    delete remove strike toss scrub rm chuck
    clear empty flush wipe purge reset clean
    remove take pull drop kick boot evict detach subtract deduct
    cancel scrap abort drop revoke terminate void withdraw kill stop end ditch axe nix
    cancel scratch rescind retract
    stop halt end kill quit terminate cut shut abort finish
    stop halt pause hold suspend
    create add new make set open start file raise draft generate put
    add put insert append include attach stick pop throw extend top
    add enrol enroll register
    book reserve schedule arrange hire rent order hold grab pencil organise organize slot enrol enroll
    buy purchase order reorder grab restock
    update change edit modify amend set adjust correct fix make switch alter swap replace revise put turn
    reschedule move postpone shift change push bump delay defer
    move transfer relocate shift put
    rename retitle call name change
    send text message tell ask say let email mail notify write forward post ping reply shoot drop alert
    send dispatch ship fire share
    post publish share announce tweet release
    call phone ring dial
    pay send transfer wire settle move cover
    refund reimburse repay return credit
    charge bill invoice
    copy duplicate clone
    save store write keep export
    note comment jot log record write enter register
    report flag file log raise
    search find look lookup locate browse hunt check
    get list show display view read see check fetch tell give pull retrieve
    start begin run launch kick fire boot trigger execute spin initiate resume
    restart reboot bounce cycle relaunch reload reset
    deploy ship release push roll promote publish
    revert rollback undo undelete restore roll recover
    play listen hear stream watch put queue
    close shut
    close resolve finish complete mark tick
    open unlock release
    lock secure bolt
    freeze block suspend lock disable ban bar deactivate
    unfreeze unblock reactivate unlock restore reinstate
    mute silence quiet hush snooze
    approve accept confirm authorize authorise okay sign grant allow
    grant give allow invite share issue
    reject decline deny refuse
    assign give hand allocate reassign delegate route
    archive shelve file
    increase raise boost bump extend up
    decrease lower reduce drop cut shorten dim
    renew extend prolong
    subscribe follow join sign enrol enroll register
    remind nudge alert wake
    disarm disable deactivate off
    unfreeze unblock enable activate on
    terminate destroy delete kill
    revoke deactivate disable remove
    freeze pause hold suspend
    book reserve enrol enroll sign join
    renew refill reorder replenish
    skip next
    heat warm preheat
"""
_OTHER_VERBS = """
    ask apply arm bake boil brew bring build cast checkout commit compose compress connect cook cool deposit disarm
    disconnect download drain drive enable activate ensure escalate extract feed fill flip forget format go help hide
    import install keep label leave let merge migrate mop navigate pair pin place plan plug pour power print remember
    repeat request rotate scale scan sell shuffle split stage submit sync tag top try upgrade upload use vacuum wash
    water donate exchange lend redeem bid unmute zip
"""
VERBS = (
    READING_VERBS
    | UNDOING_VERBS
    | RECORDING_VERBS
    | word_set(_ACTIONS + _OTHER_VERBS) - {"new", "next", "up", "on", "off"}
)
LIGHT_VERBS = word_set("get set make put take turn do go use run give tell let have keep leave switch help try bring")
"""They say little by themselves of what is to be done."""
LIGHT_STEMS = frozenset(map(stem, LIGHT_VERBS))

_OPPOSITES = """
    on enable activate / off disable deactivate
    open / close shut
    lock secure bolt / unlock unbolt open
    start begin resume play launch / stop pause halt
    add / remove delete subtract
    create book schedule reserve / cancel delete
    raise increase / lower decrease reduce
    up / down
    in / out
    next / previous
    buy / sell
    deposit / withdraw
    push / pull
    upload / download
    upgrade / downgrade
    import / export
    accept approve / decline reject deny
    grant allow / revoke deny
    show / hide
    join / leave
    freeze block / unfreeze unblock
    attach / detach
    login / logout
"""
_NEGATIVE_PREFIXES = ("un", "dis", "de")
_NOT_NEGATIVE = stem_set(
    "display discover dismiss discard dispatch dispose deliver define detail design depart depress defer debug "
    "discount disclose decide default demand denote deposit describe detour device unit until under universe"
)

_SAME_THING = """
    light lamp lighting bulb
    television tv
    directory folder
    file document
    event meeting appointment calendar
    booking reservation appointment
    task todo
    alarm wake
    comment note remark
    cart basket
    taxi cab ride
    package parcel delivery shipment order
    picture photo image
    song music track tune
    movie film
    message text email mail
    money payment fund cash
    price cost
    phone mobile
    car vehicle
    fuel petrol gas
    user account member
    back rear
    high max maximum highest urgent
    low min minimum lowest
    medium middle normal regular standard
    large big
    small little
    automatic auto
    outdoor outside
    indoor inside
    color colour
    gray grey
    all every everything everywhere whole both
    daily day everyday
    weekly week
    monthly month
    yearly annual year
    usd $ dollar buck
    eur € euro
    gbp £ pound sterling quid
    jpy ¥ yen
    inr ₹ rupee
    celsius c centigrade
    fahrenheit f
    german de
    spanish es
    dutch nl
    chinese zh
"""


def opposites(word: str) -> frozenset[str]:
    """The stems that mean the reverse of a stem, by the table or by a prefix, as in lock and unlock."""
    found = set(_OPPOSITE_OF.get(word, ()))
    for prefix in _NEGATIVE_PREFIXES:
        if word.startswith(prefix) and len(word) >= len(prefix) + 3 and word not in _NOT_NEGATIVE:
            found.add(word[len(prefix) :])
        if len(word) >= 3 and prefix + word not in _NOT_NEGATIVE:
            found.add(prefix + word)
    return frozenset(found)


def allies(word: str) -> frozenset[str]:
    """The stem, and those on its side of a pair of opposites."""
    return _ALLY_OF.get(word, frozenset()) | {word}


def synonyms(word: str) -> frozenset[str]:
    """The stem, and those that may stand for it."""
    return _SYNONYM_OF.get(word) or frozenset((word,))


def same_things(word: str) -> frozenset[str]:
    """The stem, and those that name the same thing. Unlike `synonyms`, it leaves out verbs."""
    return _THING_OF.get(word) or frozenset((word,))


def is_verb(word: str) -> bool:
    """Whether a stem is that of a known verb, perhaps with a prefix."""
    return word in _VERB_STEMS or (word.startswith(("un", "re", "de")) and word[2:] in _VERB_STEMS and len(word) > 4)


def _table(pairs: list[tuple[str, str]]) -> dict[str, frozenset[str]]:
    table: dict[str, frozenset[str]] = {}
    for keys, values in pairs:
        stems = stem_set(values)
        for key in stem_set(keys):
            table[key] = table.get(key, frozenset()) | stems
    return table


_VERB_STEMS = frozenset(map(stem, VERBS))
_SIDES = [(left, right) for left, _, right in (line.partition("/") for line in _OPPOSITES.strip().splitlines())]
_OPPOSITE_OF = _table(_SIDES + [(right, left) for left, right in _SIDES])
_ALLY_OF = _table([(side, side) for pair in _SIDES for side in pair])
_THING_OF = _table([(line, line) for line in _SAME_THING.splitlines()])
_SYNONYM_OF = _table([(line, line) for line in (_ACTIONS + _SAME_THING).splitlines()])
