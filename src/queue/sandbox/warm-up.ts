/**
 * What a sandbox answers before it takes a request, so that its first user waits for neither fonts
 * nor compilation. Between them they use every language, a preset, and bars, lines and outcomes.
 */
export const WARM_UP = [
  "4d6kh3",
  'roll = d(20) + 5\noutput("Hit", roll.p_ge(11))',
  "output [highest 1 of 2d6]",
  "chance that d20 plus 5 with advantage is at least 15",
  "+7 to hit, AC 15, 2d6+4 damage, 2 attacks",
  "blades dice=2",
  "d20+7 >= 12..20",
];
