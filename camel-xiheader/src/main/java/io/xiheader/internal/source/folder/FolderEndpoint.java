// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.folder;

import io.xiheader.internal.support.Uris;
import java.io.File;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.component.file.FileComponent;
import org.apache.camel.component.file.FileConsumer;
import org.apache.camel.component.file.FileEndpoint;
import org.apache.camel.component.file.GenericFile;
import org.apache.camel.component.file.GenericFileEndpoint;
import org.apache.camel.component.file.GenericFileOperations;
import org.apache.camel.spi.PropertyConfigurer;
import org.apache.camel.util.FileUtil;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Camel's file endpoint with a {@link FolderConsumer}, and what its options mean to that. */
final class FolderEndpoint extends FileEndpoint {
    private static final Logger LOG = LoggerFactory.getLogger(FolderEndpoint.class);
    private static final Duration QUIET_TIME = Duration.ofSeconds(5);
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final boolean checksXml;
    private final Predicate<Throwable> mayPass;

    private FolderEndpoint(FileEndpoint plain, boolean checksXml, Predicate<Throwable> mayPass) {
        super(plain.getEndpointUri(), plain.getComponent());
        this.checksXml = checksXml;
        this.mayPass = mayPass;
        setConfiguration(plain.getConfiguration());
        setFile(plain.getFile());
    }

    static Endpoint like(Endpoint plain, boolean checksXml, Predicate<Throwable> mayPass) throws Exception {
        FileComponent parser = new FileComponent(plain.getCamelContext()) {
            @Override
            protected GenericFileEndpoint<File> buildFileEndpoint(
                    String uri, String path, Map<String, Object> options) {
                return new FolderEndpoint((FileEndpoint) plain, checksXml, mayPass);
            }

            @Override
            public PropertyConfigurer getEndpointPropertyConfigurer() {
                return ((FileEndpoint) plain).getComponent().getEndpointPropertyConfigurer();
            }
        };
        return parser.createEndpoint(plain.getEndpointUri());
    }

    @Override
    protected FileConsumer newFileConsumer(Processor processor, GenericFileOperations<File> operations) {
        if (getPreMove() != null || getProcessStrategy() != null) {
            LOG.warn("The source {} claims its files itself, and ignores preMove and processStrategy", getFile());
        }
        if (getSortBy() == null && getSorter() == null) {
            setSorter(Comparator.<GenericFile<File>>comparingLong(GenericFile::getLastModified)
                    .thenComparing(GenericFile::getFileName));
        }
        return new FolderConsumer(this, processor, operations, createGenericFileStrategy());
    }

    /** Of Camel's strategy only the read lock is used, and {@link Looks} stands in for the lock {@code changed}. */
    @Override
    protected Map<String, Object> getParamsAsMap() {
        Map<String, Object> options = super.getParamsAsMap();
        options.remove("readLock", "changed");
        return options;
    }

    /** How long a file must stay unchanged before it is taken. */
    Duration quietTime() {
        if (Uris.hasOption(this, "readLockMinAge")) {
            return Duration.ofMillis(getReadLockMinAge());
        }
        if (getDoneFileName() != null || (Uris.hasOption(this, "readLock") && "none".equals(getReadLock()))) {
            return Duration.ZERO;
        }
        return Duration.ofMillis(Math.max(QUIET_TIME.toMillis(), getReadLockCheckInterval()));
    }

    /** How long XML that breaks off is waited for, and how long a file rests after a failure. */
    Duration patience() {
        return Uris.hasOption(this, "readLockTimeout") && getReadLockTimeout() > 0
                ? Duration.ofMillis(getReadLockTimeout())
                : PATIENCE;
    }

    long minLength() {
        return "changed".equals(getReadLock()) || Uris.hasOption(this, "readLockMinLength")
                ? getReadLockMinLength()
                : 0;
    }

    boolean checksXml() {
        return checksXml;
    }

    boolean isRefusal(Exception failure) {
        return failure instanceof RuntimeException && !mayPass.test(failure);
    }

    String doneFileOf(GenericFile<File> file) {
        return FileUtil.stripPath(createDoneFileName(file.getAbsoluteFilePath()));
    }

    /** Whether the URI's idempotent repository knows the file. */
    boolean remembers(GenericFile<File> file) {
        return hasOwnMemory() && getIdempotentRepository().contains(keyOf(file));
    }

    void remember(GenericFile<File> file) {
        if (hasOwnMemory()) {
            getIdempotentRepository().add(keyOf(file));
            getIdempotentRepository().confirm(keyOf(file));
        }
    }

    /** The repository that Camel adds for {@code noop} goes by name alone, and would hide a file's next version. */
    private boolean hasOwnMemory() {
        return Boolean.TRUE.equals(isIdempotent()) && Uris.hasOption(this, "idempotent\\w*");
    }

    private String keyOf(GenericFile<File> file) {
        if (getIdempotentKey() == null) {
            return file.getAbsoluteFilePath();
        }
        Exchange exchange = createExchange(file);
        return getIdempotentKey().evaluate(exchange, String.class);
    }
}
