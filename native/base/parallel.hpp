#pragma once

#include <functional>
#include <vector>

namespace cityvc {

using Task = std::function<void()>;

/// Runs the tasks on the machine's cores, starting them in order, so put long ones first.
/// If some throw, the exception of the earliest in the list is rethrown after all have ended.
void run_parallel(const std::vector<Task>& tasks);

}  // namespace cityvc
