#include "apps/cli/breakdown/page.h"

#include <highground/renderer.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace hg {

// Embedded by the build.
std::string_view breakdown_css();
std::string_view breakdown_js();

namespace cli {
namespace {

using Passes = std::vector<PassTime>;

/// The passes that share one text.
struct Step {
    const Chapter* chapter = nullptr;
    const PassText* text = nullptr;
    std::vector<std::string> names;

    bool has(const std::string& pass) const { return std::ranges::count(names, pass) > 0; }
    bool answers_to(const char* pattern) const {
        return std::ranges::any_of(names, [&](const std::string& name) { return matches(pattern, name); });
    }
};

std::string escaped(std::string_view text) {
    std::string html;
    for (const char c : text) {
        if (std::string_view("<>&\"'").find(c) != std::string_view::npos)
            html += fmt::format("&#{};", int(c));
        else
            html += uint8_t(c) < ' ' ? ' ' : c;
    }
    return html;
}

std::string grouped(uint64_t count) {
    return count < 1000 ? fmt::to_string(count) : fmt::format("{},{:03}", grouped(count / 1000), count % 1000);
}

std::string bytes_text(uint64_t bytes) {
    return bytes < (1 << 20) ? fmt::format("{} KiB", (bytes + 1023) >> 10)
                             : fmt::format("{:.1f} MiB", double(bytes) / (1 << 20));
}

std::string time_text(double ms) {
    return fmt::format("{:.{}f} ms", ms, ms < 1 ? 3 : ms < 10 ? 2 : 1);
}

double length_ms(const Passes& passes) {
    double end_ms = 1e-9;
    for (const PassTime& pass : passes) end_ms = std::max(end_ms, pass.start_ms + pass.duration_ms);
    return end_ms;
}

std::vector<Step> list_steps(const Study& study) {
    std::vector<Step> steps;
    for (const Passes* passes : {&study.still.passes, &study.first.passes, &study.steady.passes, &study.forward}) {
        for (const PassTime& pass : *passes) {
            const auto [chapter, text] = find_text(pass.name);
            const auto is_its = [&](const Step& step) { return text ? step.text == text : step.has(pass.name); };
            const auto found = std::ranges::find_if(steps, is_its);
            Step& step = found == steps.end() ? steps.emplace_back(Step{chapter, text}) : *found;
            if (!step.has(pass.name)) step.names.push_back(pass.name);
        }
    }
    std::ranges::stable_partition(steps, [](const Step& step) { return !step.chapter || !step.chapter->comes_last; });
    return steps;
}

/// Times and dispatches add up. Runs mostly share their resources, so memory is that of the largest.
PassTime total_of(const Step& step, const Passes& passes) {
    PassTime total;
    for (const PassTime& pass : passes) {
        if (!step.has(pass.name)) continue;
        total = {pass.name,
                 pass.is_async,
                 0,
                 total.duration_ms + pass.duration_ms,
                 total.dispatches + pass.dispatches,
                 std::max(total.read_bytes, pass.read_bytes),
                 std::max(total.written_bytes, pass.written_bytes)};
    }
    return total;
}

class Page {
public:
    explicit Page(const Study& study) : study_(study), steps_(list_steps(study)) {}

    std::string write() {
        add_head();
        add_opening();
        add_timelines();
        add_contents();
        for (size_t i = 0; i < steps_.size(); ++i) {
            if (starts_chapter(i)) add_chapter(i);
            add_step(i);
        }
        add("</main><footer>Drawn and timed by highground {}.</footer>\n<script>{}</script></body></html>\n", version(),
            breakdown_js());
        return std::move(html_);
    }

private:
    template <typename... Values> void add(fmt::format_string<Values...> format, Values&&... values) {
        html_ += fmt::format(format, std::forward<Values>(values)...);
    }

    void add_fact(std::string_view label, const std::string& value) {
        add("<div><dt>{}</dt><dd>{}</dd></div>", label, value);
    }

    bool starts_chapter(size_t step) const {
        return steps_[step].chapter && (step == 0 || steps_[step - 1].chapter != steps_[step].chapter);
    }

    /// Far apart on the colour wheel for chapters that follow one another.
    static int hue_of(const Step& step) { return step.chapter ? int(step.chapter - chapters().data()) * 137 % 360 : 0; }

    // The frame is in half of the sliders, so it is stored once, in a style.
    void add_head() {
        add(R"(<!doctype html><html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">
<title>{}: one frame, pass by pass</title>
<style>{}.frame {{ background-image: url({}); aspect-ratio: {} / {}; }}</style></head><body><main>
)",
            escaped(study_.name), breakdown_css(), study_.frame.data_uri, study_.frame.size.width,
            study_.frame.size.height);
    }

    void add_opening() {
        add(R"(<header><p class="kicker">One frame, pass by pass</p><h1>{}</h1></header>
<figure><div class="frame" role="img" aria-label="The finished frame"></div>
<figcaption>Camera {}, {} s into the scene, at {}×{} on {}.</figcaption></figure><dl class="facts totals">)",
            escaped(study_.name), escaped(study_.camera), study_.time_s, study_.frame.size.width,
            study_.frame.size.height, escaped(study_.device));
        add_fact("on the device", time_text(length_ms(study_.steady.passes)));
        add_fact("on the CPU", time_text(study_.steady.cpu_ms));
        add_fact("passes", grouped(study_.steady.passes.size()));
        add_fact("triangles", grouped(study_.steady.triangles));
        add_fact("device memory", bytes_text(study_.steady.device_bytes));
        add("</dl><p>This page follows that picture from an empty screen to the last pixel of the interface. Every "
            "image and every number on it was taken from the frame itself. Where a picture has a handle, drag it to "
            "compare "
            "the two sides.</p>\n");
    }

    void add_timelines() {
        const bool has_async = std::ranges::any_of(study_.first.passes, &PassTime::is_async);
        add("<h2>Where the time goes</h2><p>Much of what follows is done once and kept, so the first frame of a scene "
            "costs more than those after it. {} Timing a pass keeps it from overlapping its neighbours, so an untimed "
            "frame is a little shorter. Point at a bar for its name, or click it to go there.</p>\n",
            has_async ? "Work that needs nothing from the main queue runs beside it, on a second one."
                      : "Here nothing runs on a second queue: the device has none, or the frame has no work for it.");
        add_timeline("A frame once everything is cached", study_.steady.passes);
        add_timeline("The first frame", study_.first.passes);
    }

    void add_timeline(std::string_view title, const Passes& passes) {
        const double whole_ms = length_ms(passes);
        add(R"(<figure class="timeline"><p><b>{}</b><span>{}</span></p>)", title, time_text(whole_ms));
        for (const bool is_async : {false, true}) {
            add(R"(<div class="queue"><span>{}</span><div>)", is_async ? "Async" : "Main");
            for (const PassTime& pass : passes) {
                if (pass.is_async != is_async) continue;
                const auto step = std::ranges::find_if(steps_, [&](const Step& each) { return each.has(pass.name); });
                add(R"(<a href="#step-{}" title="{}: {}" style="--hue:{};left:{:.3f}%;width:{:.3f}%">{}</a>)",
                    step - steps_.begin() + 1, escaped(pass.name), time_text(pass.duration_ms), hue_of(*step),
                    100 * pass.start_ms / whole_ms, 100 * pass.duration_ms / whole_ms,
                    pass.duration_ms > whole_ms / 16 ? escaped(pass.name) : "");
            }
            add("</div></div>");
        }
        add("<figcaption></figcaption></figure>\n");
    }

    void add_contents() {
        add("<nav><ol>");
        for (size_t i = 0; i < steps_.size(); ++i) {
            if (!starts_chapter(i)) continue;
            double ms = 0;
            for (size_t j = i; j == i || (j < steps_.size() && !starts_chapter(j)); ++j)
                ms += total_of(steps_[j], study_.steady.passes).duration_ms;
            add(R"(<li style="--hue:{}"><a href="#chapter-{}">{}</a><span>{}</span></li>)", hue_of(steps_[i]), i + 1,
                steps_[i].chapter->title, ms > 0 ? time_text(ms) : "");
        }
        add("</ol></nav>\n");
    }

    void add_chapter(size_t step) {
        const Chapter* chapter = steps_[step].chapter;
        const bool is_new = std::ranges::count(std::span(steps_).first(step), chapter, &Step::chapter) == 0;
        add(R"(<h2 id="chapter-{}" style="--hue:{}">{}{}</h2>)", step + 1, hue_of(steps_[step]), chapter->title,
            is_new ? "" : ", continued");
        if (is_new) add("<p class=\"introduction\">{}</p>\n", chapter->introduction);
    }

    void add_step(size_t index) {
        const Step& step = steps_[index];
        add(R"(<section class="pass" id="step-{0}" style="--hue:{1}"><h3><span>{0}</span>{2}</h3><p>{3}</p>)",
            index + 1, hue_of(step), step.text ? std::string(step.text->title) : escaped(step.names[0]),
            step.text ? step.text->text : "");
        add_facts(step);
        add("<p class=\"names\">{}</p></section>\n", escaped(fmt::format("{}", fmt::join(step.names, " · "))));
        for (const DrawnFigure& drawn : study_.figures)
            if (step.answers_to(drawn.figure->pass)) add_figure(drawn);
    }

    void add_facts(const Step& step) {
        PassTime total;
        std::string_view when;
        for (const auto& [passes, label] :
             {std::pair(&study_.steady.passes, "each frame"), std::pair(&study_.first.passes, "when stale"),
              std::pair(&study_.still.passes, "when stale"), std::pair(&study_.forward, "if used")}) {
            if (total.name.empty()) total = total_of(step, *passes), when = label;
        }
        add("<dl class=\"facts\">");
        add_fact(fmt::format("{}{}", when, total.is_async ? ", async" : ""), time_text(total.duration_ms));
        if (total.dispatches > 0)
            add_fact(total.dispatches == 1 ? "dispatch" : "dispatches", grouped(total.dispatches));
        for (const Count& count : counts()) {
            if (step.answers_to(count.pass) && count.of(study_.still) > 0)
                add_fact(count.label, grouped(count.of(study_.still)));
        }
        if (total.read_bytes > 0) add_fact("to read from", bytes_text(total.read_bytes));
        if (total.written_bytes > 0) add_fact("to write to", bytes_text(total.written_bytes));
        add("</dl>");
    }

    void add_picture(const PagePicture& picture, std::string_view description) {
        if (picture == study_.frame)
            return add(R"(<div class="frame" role="img" aria-label="The finished frame"></div>)");
        add(R"(<img src="{}" width="{}" height="{}" alt="{}">)", picture.data_uri, picture.size.width,
            picture.size.height, escaped(description));
    }

    void add_figure(const DrawnFigure& drawn) {
        const Figure& figure = *drawn.figure;
        const Size size = drawn.pictures[0].size;
        const bool is_slider = !figure.before.empty(), is_wide = size.width > size.height;
        add(R"(<figure><div class="{}">)", is_slider ? "slider" : is_wide ? "pictures" : "pictures tiles");
        for (const PagePicture& picture : drawn.pictures) add_picture(picture, figure.caption);
        if (is_slider) {
            add(R"(<span>{0}</span><span>{1}</span><input type="range" aria-label="{0} or {1}">)", figure.before,
                figure.after);
        }
        add("</div><figcaption>{}</figcaption></figure>\n", figure.caption);
    }

    const Study& study_;
    const std::vector<Step> steps_;
    std::string html_;
};

} // namespace

std::string write_page(const Study& study) {
    return Page(study).write();
}

} // namespace cli
} // namespace hg
