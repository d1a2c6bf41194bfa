// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.polling;

import io.xiheader.internal.support.ErrorTexts;
import io.xiheader.internal.support.FailureKinds;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.component.file.GenericFile;
import org.apache.camel.support.ScheduledPollConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes a file once it has stopped changing: has it claimed, sends it down the route, and then has it archived or set
 * aside. All of it happens on the polling thread.
 *
 * @param <T> what the endpoint has for a file
 */
public abstract class FileTaker<T, F extends PolledFile> {
    /** The order of a source without {@code sortBy}. */
    static final Comparator<GenericFile<?>> OLDEST_FIRST = Comparator.<GenericFile<?>>comparingLong(
                    GenericFile::getLastModified)
            .thenComparing(GenericFile::getFileName);

    private static final Logger LOG = LoggerFactory.getLogger(FileTaker.class);

    /** Buffers, pages and the packets of SFTP and SMB are multiples of this, so a writer mostly stalls at one. */
    private static final int BLOCK = 1024;

    protected final PollOptions options;
    private final IdentityHashMap<GenericFile<?>, F> ready = new IdentityHashMap<>();
    private Set<String> reported = Set.of();
    private @Nullable ScheduledPollConsumer consumer;
    private @Nullable LocalDate listingNoted;

    /** Whether a file of a source in order has to wait, so that no other may be taken before the next listing. */
    private boolean heldUp;

    protected FileTaker(PollOptions options) {
        this.options = options;
    }

    /** Lists the files that pass the filter, hands them to {@link #select}, and then has the batch take them. */
    protected abstract int poll(Predicate<GenericFile<T>> filter, Callable<Integer> batch) throws Exception;

    protected abstract void start() throws Exception;

    protected abstract void stop();

    final void start(ScheduledPollConsumer polling) throws Exception {
        consumer = polling;
        start();
    }

    /** Claims the file and calls {@link #takeClaimed}, or calls {@link #takeInPlace}. False if it did neither. */
    protected abstract boolean take(F file, Exchange exchange) throws Exception;

    /** Moves or deletes a claimed file whose message is accepted. */
    protected abstract void archive(F file, Exchange exchange) throws IOException;

    /** Moves a claimed file that was refused, replacing no other, and says where it is now. */
    protected abstract String setAside(F file, Exchange exchange) throws IOException;

    /** Notes that another node has taken the file. */
    protected abstract void gone(F file) throws IOException;

    /** Whether a program is known to have the file open for writing. */
    protected boolean hasWriter(F file) {
        return false;
    }

    /** Whether a file that failed is left alone for a while. */
    protected boolean rests(F file) {
        return true;
    }

    /**
     * Finds those of a new listing's files that may be taken now.
     *
     * @param problems what the listing passed over; each is logged when it is new
     */
    protected final void select(List<F> files, Set<String> problems) {
        noteDaily(files);
        Duration quietTime = options.quietTime();
        Duration afterBlock = options.quietTimeAfterBlock();
        long minLength = options.minLength();
        Map<Boolean, List<F>> byReadiness = files.stream()
                .filter(file -> !file.look().taken && file.stamp().size() >= minLength)
                .collect(Collectors.partitioningBy(file -> !file.look().isResting()
                        && file.look().isUnchangedFor(file.stamp().size() % BLOCK == 0 ? afterBlock : quietTime)
                        && !awaitsItsEnd(file)
                        && (quietTime.isZero() || !hasWriter(file))));
        problems.stream().filter(text -> !reported.contains(text)).forEach(text -> LOG.warn("{}", text));
        reported = problems;
        List<F> selected = byReadiness.getOrDefault(true, List.of());
        if (options.isInOrder()) {
            // A claim comes first, so a node waits for the file that another node is storing.
            Comparator<F> order = Comparator.<F, Boolean>comparing(file -> file.claimId() == null)
                    .thenComparing(F::described, options.order());
            Optional<F> firstToWait =
                    byReadiness.getOrDefault(false, List.of()).stream().min(order);
            selected = selected.stream()
                    .filter(file -> firstToWait.isEmpty() || order.compare(file, firstToWait.get()) < 0)
                    .toList();
        }
        heldUp = false;
        ready.clear();
        selected.forEach(file -> ready.put(file.described(), file));
    }

    /** Only a listing with a file that was read in place counts: that of a share which is not mounted is empty. */
    private void noteDaily(List<F> files) {
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        if (!today.equals(listingNoted)
                && files.stream().anyMatch(file -> file.look().taken && file.claimId() == null)) {
            listingNoted = today;
            new FilesInPlace(options.endpoint().getCamelContext(), options.sender()).listed(files);
        }
    }

    final Set<GenericFile<?>> ready() {
        return ready.keySet();
    }

    final boolean isClaimed(Exchange exchange) {
        F file = ready.get(exchange.getProperty(ExchangePropertyKey.FILE_EXCHANGE_FILE));
        return file != null && file.claimId() != null;
    }

    /** Takes the selected file that the exchange is bound to. Returns false if it is left where it is. */
    final boolean process(Exchange exchange) {
        F file = Objects.requireNonNull(ready.remove(exchange.getProperty(ExchangePropertyKey.FILE_EXCHANGE_FILE)));
        if (heldUp) {
            return false;
        }
        boolean taken = tryToTake(file, exchange);
        heldUp = !taken && options.isInOrder();
        return taken;
    }

    private boolean tryToTake(F file, Exchange exchange) {
        try {
            return isReady() && isComplete(file) && take(file, exchange);
        } catch (Exception e) {
            // Nothing is amiss if another node has the file, or if the route stops while the store is away.
            if (isRunning() && (!(e instanceof NoSuchFileException) || file.isStillThere())) {
                Duration rest = rests(file) ? options.patience() : Duration.ZERO;
                file.look().restFor(rest);
                LOG.warn(
                        "The file {} is tried again {}: {}",
                        file,
                        rest.isZero() ? "at the next poll" : "in " + rest.toSeconds() + " s",
                        // Only the route has read the file's content.
                        exchange.getException() != null
                                ? FailureKinds.forLog(e)
                                : e.getClass().getSimpleName() + ": " + ErrorTexts.of(e));
            }
            return false;
        }
    }

    /** Returns false if the file changed just before the rename. It then stays in its claim until it is quiet again. */
    protected final boolean takeClaimed(F file, Exchange exchange) throws Exception {
        if (!file.isUnchanged()) {
            return false;
        }
        Exception failure = send(file, exchange);
        if (failure == null) {
            archive(file, exchange);
            taken(file);
        } else if (options.isRefusal(failure)) {
            LOG.warn(
                    "A file was refused, and is kept as {}: {}",
                    setAside(file, exchange),
                    FailureKinds.forLog(failure));
        } else {
            throw failure;
        }
        return true;
    }

    protected final boolean takeInPlace(F file, Exchange exchange) throws Exception {
        if (file.look().grew) {
            LOG.warn("The file {} grew after it was taken, and is taken again as a new message", file);
        }
        Exception failure = send(file, exchange);
        if (failure != null) {
            throw failure;
        }
        taken(file);
        return true;
    }

    /** Whether a file may be begun now. */
    protected boolean isReady() {
        return isRunning();
    }

    protected final boolean isRunning() {
        return consumer != null && consumer.isRunAllowed() && !consumer.isSuspendingOrSuspended();
    }

    /** XML is checked before the claim: a writer that opens its file again to append must still find it. */
    private boolean isComplete(F file) throws IOException {
        try {
            if (!file.isUnchanged()) {
                return false;
            }
            if (options.checksXml() && file.look().breaksOff == null) {
                file.look().breaksOff = file.read(TruncatedXml::breaksOff);
            }
        } catch (NoSuchFileException missing) {
            if (file.isStillThere()) {
                throw missing;
            }
            gone(file);
            return false;
        }
        return !awaitsItsEnd(file);
    }

    private boolean awaitsItsEnd(F file) {
        return Boolean.TRUE.equals(file.look().breaksOff) && !file.look().isUnchangedFor(options.patience());
    }

    private void taken(F file) {
        file.look().taken = true;
        options.remember(file.described());
    }

    private @Nullable Exception send(F file, Exchange exchange) throws Exception {
        exchange.setProperty(FileReading.FILE, file);
        Objects.requireNonNull(consumer).getProcessor().process(exchange);
        return exchange.getException();
    }
}
