#include "base/cores.hpp"

#include <pthread.h>
#include <sched.h>

namespace cityvc {

void start_on_another_core(std::jthread& thread) {
  cpu_set_t allowed;
  const int here = ::sched_getcpu();
  if (here < 0 || ::sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
  cpu_set_t others = allowed;
  CPU_CLR(here, &others);
  if (::pthread_setaffinity_np(thread.native_handle(), sizeof others, &others) == 0) {
    ::pthread_setaffinity_np(thread.native_handle(), sizeof allowed, &allowed);
  }
}

}  // namespace cityvc
