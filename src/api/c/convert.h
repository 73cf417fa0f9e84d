// Copies between the C types and the C++ ones, member by member, by the rules at the top of c_types.h.
#pragma once

#include "api/c/objects.h"

#include <highground/types.hpp>

#include <filesystem>
#include <optional>
#include <vector>

namespace hg::c {

/// Numbers stand for themselves; mirrors.h describes all else.
template <typename C> struct Mirror {
    using Cpp = C;
};
template <typename C> using CppOf = typename Mirror<C>::Cpp;

template <typename Enum> struct Choice;

#define HG_OBJECT(C, Object)                                                                                           \
    template <> struct Mirror<C> {                                                                                     \
        using Cpp = Object;                                                                                            \
        static constexpr const char* noun = #C;                                                                        \
    }

#define HG_MIRROR(C, Struct, ...)                                                                                      \
    template <> struct Mirror<C> {                                                                                     \
        using Cpp = Struct;                                                                                            \
        static void pair_members(auto& to, const auto& from, auto copy) { HG_RESCAN(HG_PAIR(__VA_ARGS__)) }            \
    }

/// Takes an enumeration's last value in both languages.
#define HG_CHOICE(value, c_value)                                                                                      \
    template <> struct Choice<decltype(value)> {                                                                       \
        static constexpr int32_t last = c_value;                                                                       \
        static_assert(int32_t(value) == last);                                                                         \
    }

// A macro cannot call itself, but each rescan lets it go one member further; these allow 42.
#define HG_PAIR(member, ...)                                                                                           \
    copy(to.member, from.member);                                                                                      \
    __VA_OPT__(HG_PAIR_LATER HG_NO_ARGUMENTS(__VA_ARGS__))
#define HG_PAIR_LATER() HG_PAIR
#define HG_NO_ARGUMENTS ()
#define HG_RESCAN(...) HG_RESCAN_9(HG_RESCAN_9(HG_RESCAN_9(__VA_ARGS__)))
#define HG_RESCAN_9(...) HG_RESCAN_3(HG_RESCAN_3(HG_RESCAN_3(__VA_ARGS__)))
#define HG_RESCAN_3(...) HG_RESCAN_1(HG_RESCAN_1(HG_RESCAN_1(__VA_ARGS__)))
#define HG_RESCAN_1(...) __VA_ARGS__

template <typename C>
concept Handle = requires { Mirror<C>::noun; };
template <typename C>
concept Span = requires(C span) { span.items; };
template <typename C>
concept ColumnOfC = requires(C column) { column.stride; };

template <Handle C> std::shared_ptr<CppOf<C>> share(C handle) {
    return std::static_pointer_cast<CppOf<C>>(find_object(handle.id, typeid(C), Mirror<C>::noun));
}

template <typename Enum> Enum to_enum(int32_t value) {
    if (value < 0 || value > Choice<Enum>::last)
        throw Error("a choice must be from 0 to " + std::to_string(Choice<Enum>::last) + ", not " +
                    std::to_string(value));
    return Enum(value);
}

/// For arrays that are too large to copy. Both languages lay out the type alike.
template <typename To, typename From> const To* alike(const From* values) {
    static_assert(sizeof(To) == sizeof(From) && alignof(To) == alignof(From));
    return reinterpret_cast<const To*>(values);
}

template <typename Cpp, typename C> void read_rest(Cpp& /*to*/, const C& /*from*/) {}
template <typename C, typename Cpp> void write_rest(C& /*to*/, const Cpp& /*from*/) {}

template <typename Cpp, typename C> void read(Cpp& to, const C& from);

inline void read(std::string& to, const char* const& from) {
    if (from) to = from;
}

inline void read(std::filesystem::path& to, const char* const& from) {
    if (from) to = reinterpret_cast<const char8_t*>(from);
}

template <typename T, typename C> void read(std::optional<T>& to, const C* const& from) {
    if (from) read(to.emplace(), *from);
}

template <typename T, ColumnOfC C> void read(Column<T>& to, const C& from) {
    to = {alike<T>(from.first), from.stride > 0 ? from.stride : sizeof(T)};
}

template <typename T, Span C> void read(std::span<const T>& to, const C& from) {
    to = checked_span(from.items, from.count);
}

template <typename T, Span C> void read(std::vector<T>& to, const C& from) {
    const std::span items = checked_span(from.items, from.count);
    if (!items.empty()) to.assign(items.size(), T());
    for (size_t i = 0; i < items.size(); ++i) read(to[i], items[i]);
}

template <typename Cpp, typename C> void read(Cpp& to, const C& from) {
    if constexpr (std::is_same_v<Cpp, C>) {
        to = from;
    } else if constexpr (std::is_enum_v<Cpp>) {
        to = to_enum<Cpp>(from);
    } else if constexpr (!Handle<C>) {
        Mirror<C>::pair_members(to, from, [](auto& member, const auto& given) { read(member, given); });
        read_rest(to, from);
    } else if (from.id == 0) {
        return;
    } else if constexpr (std::is_pointer_v<Cpp>) {
        to = share(from).get();
    } else if constexpr (std::is_same_v<Cpp, CppOf<C>>) {
        to = *share(from);
    } else {
        to = share(from);
    }
}

/// Members that point to something stay null, which stands for their default.
template <typename C, typename Cpp> void write(C& to, const Cpp& from) {
    if constexpr (std::is_same_v<C, Cpp>) {
        to = from;
    } else if constexpr (std::is_arithmetic_v<C>) {
        to = C(from);
    } else {
        to = {};
        if constexpr (!std::is_pointer_v<C> && !Handle<C> && !Span<C> && !ColumnOfC<C>) {
            Mirror<C>::pair_members(to, from, [](auto& member, const auto& given) { write(member, given); });
            write_rest(to, from);
        }
    }
}

} // namespace hg::c
