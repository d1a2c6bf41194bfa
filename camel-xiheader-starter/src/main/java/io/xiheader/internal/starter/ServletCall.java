// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.starter;

import io.xiheader.internal.http.host.StreamCall;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.cert.X509Certificate;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A servlet request and its response. */
final class ServletCall extends StreamCall {
    private final HttpServletRequest request;
    private final HttpServletResponse response;

    ServletCall(HttpServletRequest request, HttpServletResponse response) {
        this.request = request;
        this.response = response;
    }

    @Override
    public String method() {
        return request.getMethod();
    }

    @Override
    public String uri() {
        String path = request.getRequestURI().substring(request.getContextPath().length());
        return request.getQueryString() == null ? path : path + "?" + request.getQueryString();
    }

    @Override
    public @Nullable String header(String name) {
        return request.getHeader(name);
    }

    @Override
    public String remoteAddress() {
        return request.getRemoteAddr();
    }

    @Override
    public @Nullable X509Certificate clientCertificate() {
        return request.getAttribute("jakarta.servlet.request.X509Certificate") instanceof X509Certificate[] chain
                        && chain.length > 0
                ? chain[0]
                : null;
    }

    @Override
    protected InputStream request() throws IOException {
        return request.getInputStream();
    }

    @Override
    protected OutputStream begin(int status, Map<String, String> headers, long length) throws IOException {
        response.setStatus(status);
        headers.forEach(response::setHeader);
        response.setContentLengthLong(length);
        return response.getOutputStream();
    }
}
