#include "app/apply.hpp"

#include "app/cities.hpp"
#include "app/outputs.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "report/apply.hpp"

namespace cityvc {

Outcome apply_log(const Session& session, const ApplyRequest& request) {
  const SharedBytes log = map_file(request.log);
  const City onto = open_cities(session, {request.onto}).front();
  load_cities(std::array{&onto}, {}, &onto);
  const ApplyReport report{
      apply_change_log(as_text(log.view()), printable(request.log), onto, {request.take_mod_data}),
      request.output};
  if (const std::optional<City>& city = report.replay.city)
    write_file(request.output, city->file().view(), replace_if(request.force));
  return outcome(session, report, !report.replay.city);
}

}  // namespace cityvc
