// SPDX-License-Identifier: Apache-2.0
package io.xiheader.console;

import io.xiheader.component.http.HttpOptions;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where the console is served, and who may sign in. It is read when the console starts. */
public class ConsoleSettings {
    private String path = "/console";
    private Map<String, String> admins = new LinkedHashMap<>();
    private Map<String, String> viewers = new LinkedHashMap<>();
    private Set<String> payloadReaders = new LinkedHashSet<>();
    private Duration sessionTimeout = Duration.ofMinutes(30);
    private @Nullable HttpOptions http;

    /** Adds a login that may change things. The password is plain text, or a {@code PasswordHash}. */
    public ConsoleSettings admin(String name, String password) {
        admins.put(name, password);
        return this;
    }

    /** Adds a login that may only look. The password is plain text, or a {@code PasswordHash}. */
    public ConsoleSettings viewer(String name, String password) {
        viewers.put(name, password);
        return this;
    }

    /** Lets this viewer read the documents of stored messages. Admins always may. */
    public ConsoleSettings payloadReader(String name) {
        payloadReaders.add(name);
        return this;
    }

    public String getPath() {
        return path;
    }

    /** The default is {@code /console}. */
    public void setPath(String path) {
        this.path = path;
    }

    public Map<String, String> getAdmins() {
        return admins;
    }

    public void setAdmins(Map<String, String> admins) {
        this.admins = new LinkedHashMap<>(admins);
    }

    public Map<String, String> getViewers() {
        return viewers;
    }

    public void setViewers(Map<String, String> viewers) {
        this.viewers = new LinkedHashMap<>(viewers);
    }

    public Set<String> getPayloadReaders() {
        return payloadReaders;
    }

    public void setPayloadReaders(Set<String> payloadReaders) {
        this.payloadReaders = new LinkedHashSet<>(payloadReaders);
    }

    public Duration getSessionTimeout() {
        return sessionTimeout;
    }

    /** How long a session lasts without a request. The default is 30 minutes. */
    public void setSessionTimeout(Duration sessionTimeout) {
        this.sessionTimeout = sessionTimeout;
    }

    /** Serves on the host, port and TLS of these options. The default is the component's own server. */
    public ConsoleSettings serveOn(HttpOptions options) {
        this.http = options;
        return this;
    }

    HttpOptions httpOr(HttpOptions component) {
        return http == null ? component : http;
    }
}
