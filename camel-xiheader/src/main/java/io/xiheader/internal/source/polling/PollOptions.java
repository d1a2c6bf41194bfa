// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.polling;

import io.xiheader.internal.support.Uris;
import io.xiheader.routing.Sender;
import io.xiheader.routing.SenderOption;
import java.time.Duration;
import java.util.Comparator;
import java.util.function.Predicate;
import org.apache.camel.Exchange;
import org.apache.camel.component.file.GenericFile;
import org.apache.camel.component.file.GenericFileEndpoint;

/**
 * What the options of a source's endpoint mean.
 *
 * @param mayPass tells a failure after which a file is tried again from one for which it is set aside
 */
public record PollOptions(GenericFileEndpoint<?> endpoint, Sender sender, Predicate<Throwable> mayPass) {
    /** The subfolder that holds a folder for each claim, named by its id. */
    public static final String CLAIMED = ".claimed";
    /** The subfolder for refused files. */
    public static final String FAILED = ".failed";

    private static final Duration QUIET_TIME = Duration.ofSeconds(5);
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    /** How long a file must stay unchanged before it is taken. */
    public Duration quietTime() {
        if (Uris.hasOption(endpoint, "readLockMinAge")) {
            return Duration.ofMillis(endpoint.getReadLockMinAge());
        }
        if (endpoint.getDoneFileName() != null
                || (Uris.hasOption(endpoint, "readLock") && "none".equals(endpoint.getReadLock()))) {
            return Duration.ZERO;
        }
        return Duration.ofMillis(Math.max(QUIET_TIME.toMillis(), endpoint.getReadLockCheckInterval()));
    }

    /** The same for a file whose size suggests that its writer holds more in a buffer. */
    Duration quietTimeAfterBlock() {
        Duration usual = quietTime();
        boolean chosen = usual.isZero() || Uris.hasOption(endpoint, "readLockMinAge");
        return chosen || usual.compareTo(patience()) > 0 ? usual : patience();
    }

    /** How long XML that breaks off is waited for, and how long a file rests after a failure. */
    public Duration patience() {
        return Uris.hasOption(endpoint, "readLockTimeout") && endpoint.getReadLockTimeout() > 0
                ? Duration.ofMillis(endpoint.getReadLockTimeout())
                : PATIENCE;
    }

    /** Whether XML that breaks off is waited for, and then refused. */
    boolean checksXml() {
        return TruncatedXml.isRefusedFrom(sender);
    }

    boolean isInOrder() {
        return sender.option(SenderOption.QUEUE_ID).isPresent();
    }

    /** The order in which Camel's consumer takes the files. */
    @SuppressWarnings("unchecked") // the endpoint's sorter is for its own kind of file
    Comparator<GenericFile<?>> order() {
        if (endpoint.getSortBy() != null) {
            return Comparator.comparing(this::exchangeOf, endpoint.getSortBy());
        }
        Comparator<?> sorter = endpoint.getSorter();
        return sorter == null ? FileTaker.OLDEST_FIRST : (Comparator<GenericFile<?>>) sorter;
    }

    long minLength() {
        return "changed".equals(endpoint.getReadLock()) || Uris.hasOption(endpoint, "readLockMinLength")
                ? endpoint.getReadLockMinLength()
                : 0;
    }

    boolean isRefusal(Exception failure) {
        return failure instanceof RuntimeException && !mayPass.test(failure);
    }

    /** Whether the URI's idempotent repository knows the file. */
    public boolean remembers(GenericFile<?> file) {
        return hasOwnMemory() && endpoint.getIdempotentRepository().contains(keyOf(file));
    }

    void remember(GenericFile<?> file) {
        if (hasOwnMemory()) {
            endpoint.getIdempotentRepository().add(keyOf(file));
            endpoint.getIdempotentRepository().confirm(keyOf(file));
        }
    }

    /** The repository that Camel adds for {@code noop} goes by name alone, and would hide a file's next version. */
    private boolean hasOwnMemory() {
        return Boolean.TRUE.equals(endpoint.isIdempotent()) && Uris.hasOption(endpoint, "idempotent\\w*");
    }

    private String keyOf(GenericFile<?> file) {
        if (endpoint.getIdempotentKey() == null) {
            return file.getAbsoluteFilePath();
        }
        return endpoint.getIdempotentKey().evaluate(exchangeOf(file), String.class);
    }

    private Exchange exchangeOf(GenericFile<?> file) {
        Exchange exchange = endpoint.createExchange();
        file.bindToExchange(exchange);
        return exchange;
    }
}
