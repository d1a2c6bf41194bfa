// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.attributes;

import java.util.Optional;
import java.util.regex.Pattern;

/** The kinds of endpoint that a sender's messages can be taken from, as far as a URI tells. */
public enum SourceKind {
    FOLDER,
    FILE_SERVER,
    JMS;

    /** Ends a sentence about an endpoint that is none of them. */
    public static final String EXPECTED = "is neither a JMS destination nor a folder; expected jms:queue:NAME,"
            + " jms:topic:NAME, file:FOLDER, or a folder of sftp:, ftp: or ftps:";

    private static final Pattern JMS_URI = Pattern.compile(
            "(?s)(jms|activemq6?|amqp):.*|(?!xiheader:|sjms2?:|direct:|seda:)[\\w-]+:(//)?(queue|topic):.*");

    /** Whether the endpoint is a folder, on a disk or on a file server. */
    public static boolean isFolder(String uri) {
        return of(uri).filter(kind -> kind != JMS).isPresent();
    }

    /** An application may have its JMS component under any name. */
    public static Optional<SourceKind> of(String uri) {
        return Optional.ofNullable(
                switch (uri.split(":", 2)[0]) {
                    case "file" -> FOLDER;
                    case "sftp", "ftp", "ftps" -> FILE_SERVER;
                    default -> JMS_URI.matcher(uri).matches() ? JMS : null;
                });
    }
}
