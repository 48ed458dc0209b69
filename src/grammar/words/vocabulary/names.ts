// The words that only name a roll: what it is made with, and by or against whom.

/** What a check is made with. */
export const SKILLS: readonly string[] = [
  "check, test, skill, ability, stat, stats, strength, dexterity, constitution, intelligence",
  "wisdom, charisma, str, dex, con, int, wis, cha, fortitude, reflex, fort, acrobatics, arcana",
  "animal handling, athletics, deception, history, insight, intimidation, investigation, medicine",
  "nature, perception, performance, persuasion, religion, sleight of hand, stealth, survival",
  "initiative, concentration, thieves tools, lockpicking, grapple, healing, heal, heals, healed, hit dice",
  "morale, leadership, sanity, spot hidden, library use, willpower, agility, passive",
];

/** A part of a regular expression, which matches any of the skills. */
export const ANY_SKILL = SKILLS.join(", ").replaceAll(", ", "|");

/**
 * What people call their weapons, spells and foes. Each is taken for a name, and the answer says
 * so. They stay free as the names of saved rules.
 */
export const NAMES: readonly string[] = [
  "sword, longsword, shortsword, greatsword, broadsword, rapier, scimitar, dagger, axe, greataxe",
  "battleaxe, handaxe, maul, hammer, mace, flail, morningstar, glaive, halberd, pike, spear, lance",
  "javelin, staff, quarterstaff, whip, bow, longbow, shortbow, crossbow, hand crossbow, sling",
  "heavy crossbow, light crossbow, arrow, bite, claw, slam, punch, unarmed, breath, trap",
  "fireball, firebolt, fire bolt, lightning bolt, eldritch blast, cone of cold, burning hands",
  "sleep spell, sacred flame, guiding bolt, scorching ray, thunderwave, shatter, cure wounds, healing word",
  "potion, barbarian, bard, cleric, druid, fighter, monk, paladin, ranger, rogue, sorcerer, warlock",
  "wizard, artificer, goblin, orc, ogre, kobold, troll, dragon, zombie, skeleton, bandit",
  "wolf, giant, boss, bbeg, guard, knight, cultist, gold, gp, marine, bolter, commander",
  "trident, sickle, mob, minion, npc, lich, owlbear, bear, spider, ghoul",
  "bugbear, hobgoblin, gnoll, demon, devil, beholder, golem, hydra, wyvern, thug, mage, archer, tank",
  "caster, ally, hero, villain, dwarf, elf, gnome, human, tiefling, squad, unit, infantry, rifle",
  "rat, bat, cat, dog, boar, horse, snake, lion, tiger, ape, eagle, hawk, shark, frog, toad, wolves",
  "hag, harpy, mimic, ooze, wight, wraith, ghost, specter, spectre, shadow, mummy, banshee, ghast",
  "minotaur, manticore, griffon, chimera, basilisk, medusa, gargoyle, elemental, ettin, cyclops, imp",
  "drow, duergar, lizardfolk, werewolf, treant, dryad, kraken, tarrasque, aboleth, mind flayer, worg",
  "assassin, captain, veteran, priest, acolyte, scout, spy, noble, commoner, soldier, pirate, thief",
  "warrior, berserker, gladiator, necromancer, archmage, witch, merchant, villager, brute, beast",
  "familiar, companion, pet, mount, summon, bad guy, ork, boyz, terminator, intercessor, guardsmen",
  "necron, tyranid, gaunt, spearmen, dwarves, elves, dragonborn, goliath, half orc, half elf, leader",
  "big, little, magic missile, disintegrate, blight, moonbeam, inflict wounds, toll the dead, meteor swarm",
  "chain lightning, ice storm, spirit guardians, poison spray, ray of frost, chromatic orb, breath weapon",
  "door, lock, chest, wall, rope, cliff, son, daughter, kid, child, wife, husband, brother",
  "sister, dad, mum, mom, father, mother, grandson, granddaughter, partner, student, teacher",
];
