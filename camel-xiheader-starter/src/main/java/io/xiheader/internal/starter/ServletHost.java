// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.starter;

import io.xiheader.component.http.HttpCall;
import io.xiheader.component.http.HttpHost;
import io.xiheader.internal.http.host.HttpPaths;
import io.xiheader.internal.intake.PartnerAddresses;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.Closeable;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import org.springframework.core.Ordered;
import org.springframework.util.StringUtils;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Serves on the application's web server. It is a filter, since Spring MVC and {@code platform-http} would take in the
 * whole body before the login is checked.
 */
final class ServletHost extends OncePerRequestFilter implements HttpHost, Ordered {
    private final HttpPaths paths = new HttpPaths();
    private final int order;
    private final BooleanSupplier camelIsStarted;
    private final IntSupplier port;

    ServletHost(int order, BooleanSupplier camelIsStarted, IntSupplier port) {
        this.order = order;
        this.camelIsStarted = camelIsStarted;
        this.port = port;
    }

    @Override
    public Closeable serve(String path, Consumer<HttpCall> handler) {
        return paths.add(path, handler);
    }

    @Override
    public int port() {
        return port.getAsInt();
    }

    @Override
    public int getOrder() {
        return order;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        Optional<Consumer<HttpCall>> handler = paths.find(pathOf(request))
                .or(() -> isEarlyMessage(request) ? Optional.of(HttpPaths.UNAVAILABLE) : Optional.empty());
        if (handler.isPresent()) {
            ServletCall call = new ServletCall(request, response);
            handler.get().accept(call);
            call.failIfCutOff();
        } else {
            chain.doFilter(request, response);
        }
    }

    // The web server opens before Camel has said which paths are ours, and a 404 would make a sender give up.
    private boolean isEarlyMessage(HttpServletRequest request) {
        return !camelIsStarted.getAsBoolean()
                && (StringUtils.startsWithIgnoreCase(request.getContentType(), "multipart/related")
                        || PartnerAddresses.isAdapterPath(pathOf(request)));
    }

    private static String pathOf(HttpServletRequest request) {
        return request.getServletPath() + Objects.toString(request.getPathInfo(), "");
    }
}
