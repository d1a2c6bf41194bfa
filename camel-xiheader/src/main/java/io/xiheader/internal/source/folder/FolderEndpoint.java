// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.folder;

import io.xiheader.internal.source.polling.FileReading;
import io.xiheader.internal.source.polling.FileTaker;
import io.xiheader.internal.source.polling.Looks;
import io.xiheader.internal.source.polling.PollOptions;
import io.xiheader.routing.Sender;
import java.io.File;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.camel.Endpoint;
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
public final class FolderEndpoint extends FileEndpoint {
    private static final Logger LOG = LoggerFactory.getLogger(FolderEndpoint.class);

    private final PollOptions options;

    private FolderEndpoint(FileEndpoint plain, Sender sender, Predicate<Throwable> mayPass) {
        super(plain.getEndpointUri(), plain.getComponent());
        this.options = new PollOptions(this, sender, mayPass);
        setConfiguration(plain.getConfiguration());
        setFile(plain.getFile());
    }

    /** An endpoint with the same options, for a route that starts with {@link FileReading}. */
    public static Endpoint like(Endpoint plain, Sender sender, Predicate<Throwable> mayPass) throws Exception {
        FileComponent parser = new FileComponent(plain.getCamelContext()) {
            @Override
            protected GenericFileEndpoint<File> buildFileEndpoint(
                    String uri, String path, Map<String, Object> parameters) {
                return new FolderEndpoint((FileEndpoint) plain, sender, mayPass);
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
            setSorter(FileTaker.OLDEST_FIRST::compare);
        }
        return new FolderConsumer(this, processor, operations, createGenericFileStrategy());
    }

    /** Of Camel's strategy only the read lock is used, and {@link Looks} stands in for the lock {@code changed}. */
    @Override
    protected Map<String, Object> getParamsAsMap() {
        Map<String, Object> parameters = super.getParamsAsMap();
        parameters.remove("readLock", "changed");
        return parameters;
    }

    PollOptions options() {
        return options;
    }

    String doneFileOf(GenericFile<File> file) {
        return FileUtil.stripPath(createDoneFileName(file.getAbsoluteFilePath()));
    }
}
