// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.folder;

import io.xiheader.internal.source.polling.FileReading;
import io.xiheader.internal.source.polling.FileSource;
import io.xiheader.internal.source.polling.Looks;
import io.xiheader.internal.source.polling.PollOptions;
import io.xiheader.routing.Sender;
import java.io.File;
import java.time.Duration;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.camel.Endpoint;
import org.apache.camel.component.file.FileComponent;
import org.apache.camel.component.file.FileEndpoint;
import org.apache.camel.component.file.GenericFile;
import org.apache.camel.component.file.GenericFileEndpoint;
import org.apache.camel.spi.PropertyConfigurer;
import org.apache.camel.util.FileUtil;

/** Camel's file endpoint with access to what a {@link FolderTaker} needs of it. */
public final class FolderEndpoint extends FileEndpoint {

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
        FolderEndpoint own = (FolderEndpoint) parser.createEndpoint(plain.getEndpointUri());
        return new FileSource<>(
                own, () -> new FolderTaker(own, own.createGenericFileStrategy()), Duration.ofMillis(own.getDelay()));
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
