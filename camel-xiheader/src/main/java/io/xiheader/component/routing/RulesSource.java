// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.routing;

import io.xiheader.internal.rules.RulesSize;
import io.xiheader.internal.rulesfile.RulesReloader;
import io.xiheader.internal.support.Periodic;
import io.xiheader.rules.RuleSet;
import io.xiheader.rules.RulesException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.apache.camel.support.ResourceHelper;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The rules in force, and where they come from. A file is watched; any other resource is read once. */
public final class RulesSource {
    private static final Logger LOG = LoggerFactory.getLogger(RulesSource.class);
    private static final Duration POLL_PAUSE = Duration.ofMillis(500);
    private static final int MAX_READ = RulesSize.MAX_BYTES + 1; // enough for the loader to refuse it
    private static final String FILE = "file:";

    private final CamelContext context;
    private final RuleSet fixed;
    private final @Nullable Path file;
    private final @Nullable RulesReloader reloader;
    private final Consumer<RuleSet> listener;
    private final List<Runnable> followers = new CopyOnWriteArrayList<>();
    private @Nullable ScheduledExecutorService poller;

    private RulesSource(
            CamelContext context,
            RuleSet fixed,
            @Nullable Path file,
            @Nullable RulesReloader reloader,
            Consumer<RuleSet> listener) {
        this.context = context;
        this.fixed = fixed;
        this.file = file;
        this.reloader = reloader;
        this.listener = listener;
    }

    public static RulesSource of(CamelContext context, RuleSet rules) {
        return new RulesSource(context, rules, null, null, changed -> {});
    }

    /**
     * Loads a Camel resource. A name without a scheme is a file if there is one, and otherwise on the class path.
     *
     * @param listener hears of each reload
     * @throws RulesException if the rules cannot be read, or are not valid
     */
    public static RulesSource open(CamelContext context, String resource, Consumer<RuleSet> listener) {
        Path file = fileOf(resource);
        if (file == null) {
            return of(
                    context,
                    new RulesReloader(resource, () -> {
                                try (InputStream in =
                                        ResourceHelper.resolveMandatoryResourceAsInputStream(context, resource)) {
                                    return in.readNBytes(MAX_READ);
                                }
                            })
                            .current());
        }
        RulesReloader reloader = new RulesReloader(file.toString(), () -> read(file));
        RulesSource source = new RulesSource(context, reloader.current(), file, reloader, listener);
        source.watch(reloader);
        return source;
    }

    public RuleSet current() {
        return reloader == null ? fixed : reloader.current();
    }

    /** The file that the rules come from, if they come from one. */
    public Optional<Path> file() {
        return Optional.ofNullable(file);
    }

    /** Why the file as it is now is not in force, if it is not. */
    public Optional<RulesException> problem() {
        return reloader == null ? Optional.empty() : reloader.problem();
    }

    /** Whether the file holds a version that may have been cut off, and is taken once it has stayed the same. */
    public boolean isWaiting() {
        return reloader != null && reloader.isWaiting();
    }

    /** Has each reloaded version pass one more check. If that throws, the old rules stay in force. */
    public void alsoCheck(Consumer<RuleSet> check) {
        if (reloader != null) {
            reloader.alsoCheck(check);
        }
    }

    /** Runs the task after each reload, until the result is closed. */
    public Closeable afterReload(Runnable task) {
        followers.add(task);
        return () -> followers.remove(task);
    }

    /** Takes the file as it is now, without waiting for it to settle. */
    public void reloadNow() {
        if (reloader != null) {
            report(reloader.reloadNow());
        }
    }

    public void close() {
        if (poller != null) {
            context.getExecutorServiceManager().shutdown(poller);
        }
    }

    private void watch(RulesReloader watched) {
        poller = context.getExecutorServiceManager().newSingleThreadScheduledExecutor(this, "XiRules");
        Periodic.schedule(poller, "Reloading " + file, POLL_PAUSE, () -> report(watched.poll()));
    }

    private void report(RulesReloader.Outcome outcome) {
        if (outcome == RulesReloader.Outcome.RELOADED) {
            LOG.info("The changed rules of {} are in force", file);
            listener.accept(current());
            followers.forEach(Runnable::run);
        } else if (outcome == RulesReloader.Outcome.WAITING) {
            LOG.info(
                    "The changed {} lacks some of the rules in force, and may be half written."
                            + " It is taken once it has stayed the same for {} s",
                    file,
                    RulesReloader.REMOVAL_WAIT.toSeconds());
        } else if (outcome == RulesReloader.Outcome.REFUSED) {
            problem().ifPresent(e -> LOG.error("The old rules stay in force: {}", e.getMessage()));
        }
    }

    private static @Nullable Path fileOf(String resource) {
        if (resource.startsWith(FILE)) {
            return Path.of(resource.substring(FILE.length()).replaceFirst("^//(?=/)", ""));
        }
        return !ResourceHelper.hasScheme(resource) && Files.exists(Path.of(resource)) ? Path.of(resource) : null;
    }

    private static byte[] read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(MAX_READ);
        }
    }
}
