#include "base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>

#include "base/cores.hpp"

namespace cityvc {

void run_parallel(const std::vector<Task>& tasks) {
  std::vector<std::exception_ptr> errors(tasks.size());
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t i = next++; i < tasks.size(); i = next++) {
      try {
        tasks[i]();
      } catch (...) {
        errors[i] = std::current_exception();
      }
    }
  };
  {
    const size_t threads = std::min<size_t>(tasks.size(), std::thread::hardware_concurrency());
    std::mutex starting;
    std::vector<std::jthread> helpers;
    std::unique_lock while_starting(starting);
    for (size_t i = 1; i < threads; ++i)
      start_on_another_core(helpers.emplace_back([&] {
        work();
        // It must not end while it is being moved: glibc would then move the caller instead.
        const std::scoped_lock started(starting);
      }));
    while_starting.unlock();
    work();
  }
  for (const auto& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

void run_in_batches(size_t count, size_t batch, const std::function<void(size_t, size_t)>& work) {
  std::vector<Task> tasks;
  for (size_t first = 0; first < count; first += batch)
    tasks.emplace_back([&, first] { work(first, std::min(first + batch, count)); });
  run_parallel(tasks);
}

}  // namespace cityvc
