#include "packet/errands.hpp"

namespace lockstep::detail {
namespace {

struct StoreShare {
  template <class Isa>
  static LOCKSTEP_HOST_INLINE void run(Errand<StreamLine>* stores) {
    stores->step<4 * Isa::template lanes<4>>();
  }
};

struct StoreRest {
  template <class Isa>
  static LOCKSTEP_HOST_INLINE void run(Errand<StreamLine>* stores) {
    stores->finish<4 * Isa::template lanes<4>>();
  }
};

}  // namespace

void Errands::store_share() { dispatch<StoreShare>(&stores); }

void Errands::finish_stores() {
  dispatch<StoreRest>(&stores);
  stores.clear();
}

}  // namespace lockstep::detail
