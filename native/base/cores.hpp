#pragma once

#include <thread>

namespace cityvc {

/// Moves a thread that was just started off the caller's core, without pinning it. Linux otherwise leaves it
/// queued behind its parent for several milliseconds, which is most of a command on a small city.
void start_on_another_core(std::jthread& thread);

}  // namespace cityvc
