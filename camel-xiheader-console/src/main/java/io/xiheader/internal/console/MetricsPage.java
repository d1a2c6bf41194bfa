// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console;

import io.xiheader.component.http.HttpCall;
import io.xiheader.content.Content;
import io.xiheader.internal.console.http.ApiException;
import io.xiheader.internal.console.http.ApiRequest;
import io.xiheader.internal.console.http.ApiResponse;
import io.xiheader.internal.console.login.ConsoleAuthenticator;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Meters in Prometheus's text format, for the console's logins. Wrong passwords count as they do at the console. */
public final class MetricsPage implements Consumer<HttpCall> {
    public static final String PATH = "/metrics";

    private static final Logger LOG = LoggerFactory.getLogger(MetricsPage.class);
    private static final String TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private final ConsoleAuthenticator access;
    private final Supplier<String> scrape;

    public MetricsPage(ConsoleAuthenticator access, Supplier<String> scrape) {
        this.access = access;
        this.scrape = scrape;
    }

    @Override
    public void accept(HttpCall call) {
        ApiResponse response = answer(new ApiRequest(call, "")).with("Cache-Control", "no-store");
        try {
            call.respond(response.status(), response.headers(), response.body());
        } catch (IOException e) {
            LOG.debug("The metrics were cut short", e);
        }
    }

    private ApiResponse answer(ApiRequest request) {
        if (!request.isRead() && !request.method().equals("HEAD")) {
            return ApiException.wrongMethod("GET, HEAD").response();
        }
        try {
            access.identify(request);
        } catch (ApiException refusal) {
            return refusal.response();
        }
        return ApiResponse.of(200, TYPE, Content.of(scrape.get().getBytes(StandardCharsets.UTF_8)));
    }
}
