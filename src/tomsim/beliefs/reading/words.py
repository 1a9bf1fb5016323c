"""Classes of English words. The rule reader goes by sentence frames, and by these where a frame
leaves the meaning open: "Al left the hall" against "Al swept the hall"."""

_IRREGULAR = {
    "ring": "rang",
    "be": "is are was were been am",
    "bring": "brought",
    "come": "came",
    "creep": "crept",
    "drive": "drove driven",
    "feel": "felt",
    "find": "found",
    "flee": "fled",
    "forsake": "forsook forsaken",
    "get": "got gotten",
    "give": "gave given",
    "go": "went gone",
    "hang": "hung",
    "have": "has had",
    "hide": "hid hidden",
    "hold": "held",
    "keep": "kept",
    "lay": "laid",
    "lead": "led",
    "leave": "left",
    "lie": "lay lying",
    "lose": "lost",
    "make": "made",
    "meet": "met",
    "run": "ran",
    "say": "said",
    "see": "saw seen",
    "sit": "sat",
    "slide": "slid",
    "sneak": "snuck",
    "speak": "spoke",
    "stand": "stood",
    "steal": "stole stolen",
    "stick": "stuck",
    "stride": "strode",
    "take": "took taken",
    "tell": "told",
    "think": "thought",
    "throw": "threw thrown",
    "withdraw": "withdrew withdrawn",
}


def listed(text: str) -> frozenset[str]:
    return frozenset(text.split())


def verbs(text: str) -> frozenset[str]:
    """Every form of each verb, and some spellings that never occur."""
    forms = set()
    for verb in text.split():
        stems = (verb, verb + verb[-1], verb.removesuffix("e"), verb.removesuffix("y") + "i")
        forms |= {stem + ending for stem in stems for ending in ("es", "ed", "ing")}
        forms |= {verb, verb + "s", *_IRREGULAR.get(verb, "").split()}
    return frozenset(forms)


BE = verbs("be")
HAVE = verbs("have")
LEAVING = verbs(
    "leave exit depart quit vacate abandon flee desert evacuate escape forsake withdraw "
    "disappear vanish"
)
ENTERING = verbs("enter reenter re-enter reach visit arrive return appear reappear access approach")
JOINING = verbs("join rejoin follow meet accompany")
RETURNING = verbs("return come arrive")
MOVING = verbs(
    "go come walk run step head move hurry rush wander stroll dash slip sneak creep pop drive "
    "travel get make turn show set storm march stride tiptoe proceed retire race nip duck drift "
    "venture climb burst jog amble saunter hop take retreat advance call drop stop"
)
CALLING_BY = verbs("come drop stop call")
LEADING = verbs("lead take bring walk")
RESTING = verbs("lie sit rest stay remain stand hang go fall roll end wait")
STAYING = verbs("stay remain wait linger")
PUTTING = verbs(
    "put place set lay leave drop move hide store stash stow tuck slip stick keep deposit pack "
    "stuff shove throw toss pop lock position transfer shift relocate slide hang bury conceal "
    "insert install rest file return replace stand park secure seal wrap nestle"
)
TAKING = verbs("take pick grab remove lift fetch retrieve steal snatch pull collect fish pocket")
GIVING = verbs("give hand pass lend")
FINDING = verbs("find see notice spot discover")
CONTAINING = verbs(
    "have hold contain keep store house hide conceal enclose include carry shelter guard "
    "safeguard protect harbour harbor accommodate"
)
SAYING = verbs(
    "tell say claim announce whisper inform mention shout explain text phone ring call message "
    "assure lie report declare insist"
)
WATCHING = verbs("watch observe witness spy peek")
# These leave people and things where they were, whatever follows them.
UNMOVING = verbs(
    "like love hate dislike adore admire enjoy prefer fear detest despise loathe want wish need "
    "feel look glance stare gaze peer point smile laugh nod wave yawn sigh hum sing whistle "
    "listen talk speak chat think dream believe search open close shut seem own lose show"
)

DETERMINERS = listed("the a an some his her their its my our your another that this these those")
PRONOUNS = listed("it them him himself herself themselves itself")
HELPERS = listed("has have is are was were been being do does did can gets get got")
UNREAL = listed("will would might may could should must had if whether unless almost nearly")
NEGATIONS = listed("not never cannot no nobody nothing neither")
ADVERBS = listed(
    "then now also later soon just still already again both all each first next finally too "
    "afterwards afterward meanwhile together alone right straight instead once always eventually "
    "immediately today yesterday briefly"
)
PARTICLES = listed(
    "back away out up down over off aside along around outside indoors outdoors home "
    "upstairs downstairs"
)
INSIDE = {
    **dict.fromkeys(("in", "into", "inside", "within", "to", "at"), "in"),
    **dict.fromkeys(("on", "onto", "upon"), "on"),
    **dict.fromkeys(("under", "beneath", "underneath"), "under"),
    "behind": "behind",
    **dict.fromkeys(("beside", "near"), "beside"),
}
PREPOSITIONS = frozenset(INSIDE) | listed(
    "from of for with without by about through toward towards as across past during against between"
)
JOINTS = listed("and but or so while when after before because which who where until since")
# Objects that are part of the verb: "made her way", "set foot".
ARRIVALS = listed("way entrance entry appearance foot himself herself themselves")
DEPARTURES = listed("exit departure leave escape")

PEOPLE = listed(
    "mother mum mom father dad sister brother aunt uncle grandmother grandma grandfather grandpa "
    "son daughter wife husband friend neighbour neighbor teacher boy girl man woman child baby "
    "colleague coworker boss cleaner nurse doctor student stranger thief waiter chef cat dog"
)
ROOMS = listed(
    "room kitchen garden hall hallway corridor garage attic cellar basement bedroom bathroom "
    "office study yard shed porch lounge library classroom workshop lab playground park "
    "street canteen lobby studio balcony laboratory gym"
)
ELSEWHERE = listed("lunch dinner breakfast work school bed town way meeting")
# Someone who walks to one of these is still in the room.
FURNITURE = listed(
    "table desk chair armchair sofa couch bed shelf window door doorway sink stove oven fridge "
    "cupboard cabinet drawer wardrobe counter bench corner floor box basket bag mirror wall"
)
TIMES = listed(
    "morning afternoon evening night noon day minute minutes hour hours moment while meantime end "
    "absence beginning start time hurry rush once first last"
)

WOMEN = listed(
    "mother mum mom sister aunt grandmother grandma daughter wife girl woman mrs ms miss "
    "abigail alice amy ann anne beth carmen carol caroline catherine charlotte chloe claire ellen "
    "eleanor elizabeth emily esther eve grace hannah helen ines ingrid irene iris isabel "
    "jane janet "
    "jennifer jill judith julie karen kate lily lucy margaret mary megan mei molly naomi nicole "
    "noor rachel rose ruth sally sarah sophie susan yasmin yuki zainab zoe"
)
MEN = listed(
    "father dad brother uncle grandfather grandpa son husband boy man mr "
    "adam ahmed alan ali andrew arjun ben bill bob brian carlos charles dan daniel david diego "
    "edward eric ethan felix frank fred george harry hassan henry hugo ivan jack jacob james jim "
    "joe john jose joshua juan kenji kevin kofi lars leo liam luca lucas luis luke marco mark "
    "martin mateo matt max michael mike mohammed mustafa nick noah oliver omar oscar owen pablo "
    "paul pedro peter raj ravi richard robert ryan simon steve ted thomas tim tom tomas victor "
    "william yusuf"
)
