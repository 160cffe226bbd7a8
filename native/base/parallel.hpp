#pragma once

#include <functional>
#include <vector>

namespace cityvc {

using Task = std::function<void()>;

/// Runs the tasks on the machine's cores, starting them in order, so put long ones first.
/// If some throw, the exception of the earliest in the list is rethrown after all have ended.
void run_parallel(const std::vector<Task>& tasks);

/// The same for the items from 0 to `count`, given to `work` in runs of `batch`.
void run_in_batches(size_t count, size_t batch, const std::function<void(size_t first, size_t end)>& work);

}  // namespace cityvc
