// The one table of modes, stances and moves. Each has one row, in the order of its enumeration.
// Whoever includes the table defines the macro of one part, and keeps the columns that it needs. So a column may name a
// function of any layer, and a game that draws no poses still links none.
// clang-format off

// PITON_MODE(id, name, traits, locate, step, pack, contacts)
// A lowering is a Transition to the game, but is played by the row of Mantle.
#ifdef PITON_MODE
PITON_MODE(Ground,     "ground",     kFree | kStays,  locateFree,     stepGround,     codeFree,     noContacts)
PITON_MODE(Air,        "air",        kFree,           locateFree,     stepAir,        codeFree,     contactsInAir)
PITON_MODE(Vault,      "vault",      kOverLip,        locateOnPath,   stepMove,       codeClip,     crossingContacts)
PITON_MODE(Mantle,     "mantle",     kOverLip,        locateOnPath,   stepMove,       codeClip,     crossingContacts)
PITON_MODE(Anchor,     "anchor",     kStays,          locateOnAnchor, stepAnchor,     codeAnchor,   heldContacts)
PITON_MODE(Transition, "transition", 0,               locateBetween,  stepTransition, codeClip,     contactsBetween)
PITON_MODE(Surface,    "surface",    kOnWall | kStays, locateOnWall,  stepSurface,    codeSurface,  surfaceContacts)
PITON_MODE(Dash,       "dash",       kOnWall,         locateOnWall,   stepDash,       codeSurface,  surfaceContacts)
PITON_MODE(Own,        "own",        kFree,           locateFree,     stepOwnMove,    codeFree,     ownContacts)
#undef PITON_MODE
#endif

// PITON_STANCE(id, name, traits, strides, feet, step, jump, limbs, carriage, layer)
// `strides` is how far the limbs go before their pattern repeats, in units of `pose.stride`.
#ifdef PITON_STANCE
PITON_STANCE(Hang,    "hang",    kLip | kAbreast,                      1,   feetBeforeLip,    stepHeld, leapFromWall, hanging,     kFreeHang,  layerHanging)
PITON_STANCE(Swing,   "swing",   kTwoSided | kAbreast,                 1,   feetUnderBar,     stepHeld, swingOffBar,  hangByHands, kFreeHang,  layerHanging)
PITON_STANCE(Climb,   "climb",   kClimbed,                             1.5, feetBeforeLadder, stepHeld, leapFromWall, climbing,    kOnLadder,  layerOnLadder)
PITON_STANCE(Balance, "balance", kTwoSided | kFacesAlong | kUnderfoot, 2,   feetOnBeam,       stepHeld, jumpOffBeam,  balancing,   kFreeHang,  layerOnBeam)
PITON_STANCE(Zip,     "zip",     kTwoSided | kFacesAlong | kDownhill,  1,   feetUnderCable,   stepZip,  nullptr,      zipping,     kOnZipLine, layerOnZipLine)
PITON_STANCE(Rope,    "rope",    kTwoSided | kClimbed | kSwings,       1.5, feetUnderCable,   stepRope, nullptr,      onRope,      kOnRope,    layerOnRope)
#undef PITON_STANCE
#endif

// PITON_MOVE(id, name, traits, mode, action, plan, seconds, phase...)
// `action` is the bit that an anchor offers it by, and `plan` its rule. The rest is its built-in clip, if it has one: a
// phase is {name, begin, what calls it off, collision, gravity}.
#ifdef PITON_MOVE
PITON_MOVE(Vault,       "vault",       kBeyond | kAtARun, Vault,      kVault,     planVault,     0.65, {"launch"}, {"cross", 0.35}, {"land", 0.72, 0, true, true})
PITON_MOVE(ShortMantle, "shortMantle", kOnto | kAtARun,   Mantle,     kMantle,    planMantle,    0.55, {"hop", 0, kByDrop}, {"cross", 0.5}, {"stand", 0.88, kByStick | kByJump, true})
PITON_MOVE(Mantle,  "mantle",      kOnto,             Mantle,     kMantle,    planMantle,    1.1,  {"rise", 0, kByDrop}, {"cross", 0.6}, {"stand", 0.88, kByStick | kByJump, true})
PITON_MOVE(Lower,       "lower",       kDown,             Transition, 0,          nullptr,       1.2,  {"crouch"}, {"cross", 0.1}, {"descend", 0.45})
PITON_MOVE(Corner,      "corner",      kByHand,           Transition, 0,          nullptr,       0.5,  {"turn", 0, kByStick})
PITON_MOVE(Reach,       "reach",       kByHand,           Transition, 0,          nullptr,       0.3,  {"reach", 0, kByStick})
PITON_MOVE(Leap,        "leap",        kFlies,            Transition, 0,          nullptr,       0.6,  {"push"}, {"flight", 0.36}, {"catch", 0.85})
PITON_MOVE(Drop,        "drop",        kFlies,            Transition, 0,          nullptr,       0.55, {"release"}, {"flight", 0.2}, {"catch", 0.78})
PITON_MOVE(Grab,        "grab",        0,                 Anchor,     0,          nullptr,       0,    {})
PITON_MOVE(Jump,        "jump",        0,                 Air,        0,          nullptr,       0,    {})
PITON_MOVE(StepOff,     "stepOff",     0,                 Ground,     0,          nullptr,       0,    {})
PITON_MOVE(ClimbOver,   "climbOver",   kBeyond | kCrest,  Mantle,     kClimbOver, planClimbOver, 1.7,  {"rise", 0, kByDrop}, {"cross", 0.45}, {"land", 0.72, 0, true, true})
#undef PITON_MOVE
#endif
// clang-format on
