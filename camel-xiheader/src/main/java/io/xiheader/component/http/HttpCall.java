// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import io.xiheader.content.Content;
import java.io.IOException;
import java.io.InputStream;
import java.security.cert.X509Certificate;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One HTTP request and its answer, as an {@link HttpHost} hands it to the XI server. Its methods may block. */
public interface HttpCall {
    String method();

    /** The path and the query as they were sent, without a servlet's context path. */
    String uri();

    /** The first value of a request header. */
    @Nullable
    String header(String name);

    /** The peer's address, for the log. */
    String remoteAddress();

    /** The peer's address, without the port that some servers add. */
    default String remoteHost() {
        String address = remoteAddress();
        boolean plainV6 =
                address.contains("::") || address.chars().filter(c -> c == ':').count() == 7;
        return plainV6 && !address.contains("]") ? address : address.replaceFirst(":\\d+$", "");
    }

    /** The client's certificate, if TLS has verified one. */
    @Nullable
    X509Certificate clientCertificate();

    /** The request's body. It is not asked for unless the login is right. */
    InputStream body() throws IOException;

    /**
     * Runs the action, which must not block, when the peer closes the connection before it has its answer, or now if it
     * has. A host that cannot tell never runs it.
     */
    default void onHangUp(Runnable action) {}

    /** Sends the answer, once. The request's body may be unread. */
    void respond(int status, Map<String, String> headers, Content body) throws IOException;
}
