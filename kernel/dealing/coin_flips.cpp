#include "dealing/coin_flips.hpp"

namespace mineproof::dealing {

bool shows_coin_flip(const Field& field) {
  const uint8_t* mine = field.is_mine();
  const uint8_t* margin = field.is_margin();
  const int down = field.stride(), last = field.last_site();
  // Bytes and no branches, so that the compiler tests many sites at once.
  const auto mute = [&](int site) -> uint8_t { return mine[site] | margin[site]; };
  const auto differ = [&](int one, int other) -> uint8_t {
    return (mine[one] ^ mine[other]) & ~(margin[one] | margin[other]);
  };

  // Only the three cells beyond each end of a domino touch one half and not the other.
  const auto any_domino = [&](int along, int across) {
    const auto wall = [&](int site) -> uint8_t {
      return mute(site - across) & mute(site) & mute(site + across);
    };
    uint8_t found = 0;
    for (int site = field.first_site(); site <= last; ++site) {
      found |= differ(site, site + along) & wall(site - along) & wall(site + 2 * along);
    }
    return found != 0;
  };

  // Only the four cells off a chequered block's corners can tell its diagonals apart.
  const auto any_block = [&] {
    uint8_t found = 0;
    for (int site = field.first_site(); site <= last; ++site) {
      const int below = site + down;
      found |= differ(site, site + 1) & differ(site, below) & differ(below, below + 1) &
               mute(site - down - 1) & mute(site - down + 2) & mute(below + down - 1) &
               mute(below + down + 2);
    }
    return found != 0;
  };

  return any_block() || any_domino(down, 1) || any_domino(1, down);
}

}  // namespace mineproof::dealing
