// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.text;

import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Looks through a failure and its causes, from the outermost inwards. */
public final class Causes {
    /** Causes can form a ring. */
    private static final int MAX_DEPTH = 32;

    private Causes() {}

    /** The failure itself, then its causes. */
    public static Stream<Throwable> of(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(MAX_DEPTH);
    }

    public static <T> Optional<T> first(Throwable failure, Class<T> type) {
        return of(failure).filter(type::isInstance).findFirst().map(type::cast);
    }

    public static boolean include(Throwable failure, Class<?> type) {
        return of(failure).anyMatch(type::isInstance);
    }

    public static Throwable innermost(Throwable failure) {
        return of(failure).reduce(failure, (outer, inner) -> inner);
    }
}
