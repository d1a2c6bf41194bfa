// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.engine;

import io.xiheader.header.MessageId;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lets a test replace the stores of this JVM. It is static because a JUnit extension cannot know who makes the context. */
public final class TemporaryStores {
    private static final Map<XiEngine, Open> OPEN = new ConcurrentHashMap<>();
    private static volatile @Nullable Path folder;

    private record Open(Path folder, Runnable reopen) {}

    private TemporaryStores() {}

    /** Stores lie under this folder from now on, also those that are open. */
    public static void moveTo(Path next) {
        folder = next;
        List.copyOf(OPEN.values()).forEach(store -> store.reopen.run());
    }

    /** Stores that are opened from now on lie where their options say. */
    public static void end() {
        folder = null;
    }

    /**
     * Empty outside a test. A component that a test stops and starts finds its store again. Those that run side by side,
     * as in the contexts that Spring caches, each get their own.
     */
    public static Optional<Path> inPlaceOf(Path dataDirectory) {
        return Optional.ofNullable(folder).flatMap(under -> {
            String name = MessageId.derivedFrom(
                            dataDirectory.toAbsolutePath().normalize().toString())
                    .normalized();
            return Stream.iterate(1, number -> number + 1)
                    .map(number -> under.resolve(name + "-" + number))
                    .filter(free -> OPEN.values().stream().noneMatch(store -> store.folder.equals(free)))
                    .findFirst();
        });
    }

    public static void opened(XiEngine engine, Path storeFolder, Runnable reopen) {
        OPEN.put(engine, new Open(storeFolder, reopen));
    }

    public static void closed(XiEngine engine) {
        OPEN.remove(engine);
    }
}
