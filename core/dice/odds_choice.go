package dice

import "math/big"

// chances gives the probability that each item is among the picks. Items that are spelled alike are one.
func (c *choice) chances() (chances []OutcomeChance) {
	copies := map[string]int{}
	for _, item := range c.items {
		copies[item]++
		if copies[item] == 1 {
			chances = append(chances, OutcomeChance{ID: item, Text: anyLanguage(item)})
		}
	}
	picksFrom := func(items int) *big.Int { return new(big.Int).Binomial(int64(items), int64(c.picks)) }
	all := picksFrom(len(c.items))
	for i, each := range chances {
		without := picksFrom(len(c.items) - copies[each.ID])
		chances[i].P = new(big.Rat).SetFrac(without.Sub(all, without), all)
	}
	return chances
}
