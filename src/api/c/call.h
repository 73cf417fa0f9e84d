// `call` and `call_into` are the whole body of a C function. They check and convert all arguments, and the places for
// the results, before the C++ function runs.
#pragma once

#include "api/c/mirrors.h"

#include <algorithm>

namespace hg::c {

template <typename T>
constexpr auto make = [](auto&&... arguments) { return T(std::forward<decltype(arguments)>(arguments)...); };

// Arguments

/// An argument whose conversion may throw, and so waits for the guard.
template <typename Convert> struct Later {
    Convert convert;
};
template <typename Convert> Later(Convert) -> Later<Convert>;

template <typename Cpp, typename C> Cpp converted(const C& from) {
    Cpp to{};
    read(to, from);
    return to;
}

template <typename C> auto many(const C* items, size_t count) {
    struct Items {
        const C* items;
        size_t count;
    };
    return Later{[=] { return converted<std::vector<CppOf<C>>>(Items{items, count}); }};
}

template <typename C> auto or_nothing(const C* desc) {
    return Later{[=] { return converted<std::optional<CppOf<C>>>(desc); }};
}

template <typename C> auto or_default(const C* desc) {
    return Later{[=] { return desc ? converted<CppOf<C>>(*desc) : CppOf<C>(); }};
}

inline auto path_of(const char* text) {
    return Later{[=] { return converted<std::filesystem::path>(checked(text)); }};
}

template <typename C> decltype(auto) enter(const C& argument) {
    if constexpr (requires { argument.convert; })
        return argument.convert();
    else if constexpr (Handle<C>)
        return *share(argument);
    else if constexpr (std::is_same_v<C, const char*>)
        return std::string_view(checked(argument));
    else if constexpr (std::is_pointer_v<C>)
        return enter(*checked(argument));
    else
        return converted<CppOf<C>>(argument);
}

// Results

template <typename C> struct EachOut {
    C* items;
    size_t count;
};

template <typename C> struct ListOut {
    C* items;
    size_t capacity;
    size_t* total;
};

template <typename C> struct MaybeOut {
    C* value;
    bool* found;
};

template <typename C> void check_place(C* out) {
    checked(out);
}

template <typename C> void check_place(EachOut<C> out) {
    checked_span(out.items, out.count);
}

template <typename C> void check_place(ListOut<C> out) {
    checked_span(out.items, out.capacity);
    checked(out.total);
}

template <typename C> void check_place(MaybeOut<C> out) {
    checked(out.value);
    checked(out.found);
}

template <typename C, typename Result> void deliver(C* out, Result&& result) {
    if constexpr (std::is_same_v<C, const char*>)
        *out = result.c_str();
    else if constexpr (!Handle<C>)
        write(*out, result);
    else if constexpr (requires { result.use_count(); })
        out->id = add_object(std::const_pointer_cast<CppOf<C>>(result), typeid(C));
    else
        out->id = add_object(std::make_shared<CppOf<C>>(std::forward<Result>(result)), typeid(C));
}

template <typename C, typename T> void deliver(EachOut<C> out, const std::vector<T>& results) {
    for (size_t i = 0; i < std::min(out.count, results.size()); ++i) write(out.items[i], results[i]);
}

template <typename C, typename T> void deliver(ListOut<C> out, const std::vector<T>& results) {
    deliver(EachOut<C>{out.items, out.capacity}, results);
    *out.total = results.size();
}

template <typename C, typename T> void deliver(MaybeOut<C> out, const std::optional<T>& result) {
    *out.found = result.has_value();
    if (result) write(*out.value, *result);
}

template <typename Function, typename... Arguments> hg_status call(Function function, Arguments... arguments) {
    const auto body = [&] { std::invoke(function, enter(arguments)...); };
    return guard(std::cref(body));
}

template <typename Out, typename Function, typename... Arguments>
hg_status call_into(Out out, Function function, Arguments... arguments) {
    const auto body = [&] {
        check_place(out);
        deliver(out, std::invoke(function, enter(arguments)...));
    };
    return guard(std::cref(body));
}

} // namespace hg::c
