// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import io.xiheader.internal.format.xi.XiLimits;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriParams;
import org.apache.camel.support.jsse.SSLContextParameters;
import org.jspecify.annotations.Nullable;

/** The options of the XI protocol. Each one's label names the steps that take it. */
@UriParams
public class HttpOptions implements Cloneable {
    @UriParam(
            label = "consumer,server",
            defaultValue = "127.0.0.1",
            description =
                    "The address to listen on. Setting host, port or sslContextParameters starts a server of its own, even if the application has one.")
    private @Nullable String host;

    @UriParam(
            label = "consumer,server",
            defaultValue = "8080",
            description = "The port to listen on; 0 takes a free one.")
    private @Nullable Integer port;

    @UriParam(
            label = "security,server,client",
            secret = true,
            description =
                    "The login that the server asks for, or that the client gives. As a component option it is the server's alone.")
    private @Nullable String username;

    @UriParam(label = "security,server,client", secret = true, description = "The password of that login.")
    private @Nullable String password;

    @UriParam(
            label = "consumer,security,server",
            description =
                    "A file of further logins, each with a hashed password or a certificate's subject. It is reloaded when it changes.")
    private @Nullable String loginsFile;

    @UriParam(label = "consumer,security,server", description = "Whether to take messages without a login.")
    private boolean anonymous;

    @UriParam(
            label = "security,server,client",
            description =
                    "Keys, trusted certificates and the demand for a client certificate. As a component option it is the server's alone.")
    private @Nullable SSLContextParameters sslContextParameters;

    @UriParam(
            label = "producer,client",
            defaultValue = "5m",
            javaType = "java.time.Duration",
            description = "How long a call may take, from connecting to the last byte of the answer.")
    private long timeout = 300_000;

    @UriParam(
            label = "producer,client",
            defaultValue = "10s",
            javaType = "java.time.Duration",
            description = "How long connecting may take.")
    private long connectTimeout = 10_000;

    @UriParam(
            label = "producer,advanced,client",
            defaultValue = "30s",
            javaType = "java.time.Duration",
            description =
                    "How long a connection is used for further calls. Keep it below the time after which a firewall drops an idle one.")
    private long connectionTimeToLive = 30_000;

    @UriParam(
            label = "consumer,advanced,server",
            defaultValue = "60s",
            javaType = "java.time.Duration",
            description =
                    "How long a sender may stall within a request or its answer, or keep a connection open without a request.")
    private long idleTimeout = 60_000;

    @UriParam(
            label = "consumer,advanced,server",
            defaultValue = "1024",
            description =
                    "The least rate of a request, in bytes per second. One that falls behind it by the idleTimeout is given up; 0 means no least rate.")
    private int minDataRate = 1024;

    @UriParam(
            label = "consumer,advanced,server",
            defaultValue = "200",
            description =
                    "How many requests are served at a time. Further ones get status 503, as do those past the share of their login or of synchronous calls.")
    private int maxConcurrentRequests = 200;

    @UriParam(
            label = "advanced,server,client,read",
            defaultValue = "2097152",
            description = "The largest SOAP envelope that is read, in bytes.")
    private int maxEnvelopeSize = XiLimits.DEFAULT.maxEnvelopeSize();

    @UriParam(
            label = "advanced,server,client,read",
            defaultValue = "1000",
            description = "The most documents in a message that is read.")
    private int maxParts = XiLimits.DEFAULT.maxParts();

    @UriParam(
            label = "advanced,server,client,read",
            defaultValue = "2147483648",
            description = "The largest message that is read, in bytes after decompression.")
    private long maxMessageSize = XiLimits.DEFAULT.maxMessageSize();

    /** What a new server, read or write endpoint starts with, if these are the component's options. */
    public HttpOptions copy() {
        try {
            return (HttpOptions) super.clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /** What a new client endpoint starts with. The server's login and keys are never the client's. */
    public HttpOptions copyForClient() {
        HttpOptions copy = copy();
        copy.username = null;
        copy.password = null;
        copy.sslContextParameters = null;
        return copy;
    }

    public @Nullable String getHost() {
        return host;
    }

    public void setHost(@Nullable String host) {
        this.host = host;
    }

    public @Nullable Integer getPort() {
        return port;
    }

    public void setPort(@Nullable Integer port) {
        this.port = port;
    }

    public @Nullable String getUsername() {
        return username;
    }

    public void setUsername(@Nullable String username) {
        this.username = username;
    }

    public @Nullable String getPassword() {
        return password;
    }

    public void setPassword(@Nullable String password) {
        this.password = password;
    }

    public @Nullable String getLoginsFile() {
        return loginsFile;
    }

    public void setLoginsFile(@Nullable String loginsFile) {
        this.loginsFile = loginsFile;
    }

    public boolean isAnonymous() {
        return anonymous;
    }

    public void setAnonymous(boolean anonymous) {
        this.anonymous = anonymous;
    }

    public @Nullable SSLContextParameters getSslContextParameters() {
        return sslContextParameters;
    }

    public void setSslContextParameters(@Nullable SSLContextParameters sslContextParameters) {
        this.sslContextParameters = sslContextParameters;
    }

    public long getTimeout() {
        return timeout;
    }

    public void setTimeout(long timeout) {
        this.timeout = timeout;
    }

    public long getConnectTimeout() {
        return connectTimeout;
    }

    public void setConnectTimeout(long connectTimeout) {
        this.connectTimeout = connectTimeout;
    }

    public long getConnectionTimeToLive() {
        return connectionTimeToLive;
    }

    public void setConnectionTimeToLive(long connectionTimeToLive) {
        this.connectionTimeToLive = connectionTimeToLive;
    }

    public int getMinDataRate() {
        return minDataRate;
    }

    public void setMinDataRate(int minDataRate) {
        this.minDataRate = minDataRate;
    }

    public long getIdleTimeout() {
        return idleTimeout;
    }

    public void setIdleTimeout(long idleTimeout) {
        this.idleTimeout = idleTimeout;
    }

    public int getMaxConcurrentRequests() {
        return maxConcurrentRequests;
    }

    public void setMaxConcurrentRequests(int maxConcurrentRequests) {
        this.maxConcurrentRequests = maxConcurrentRequests;
    }

    public int getMaxEnvelopeSize() {
        return maxEnvelopeSize;
    }

    public void setMaxEnvelopeSize(int maxEnvelopeSize) {
        this.maxEnvelopeSize = maxEnvelopeSize;
    }

    public int getMaxParts() {
        return maxParts;
    }

    public void setMaxParts(int maxParts) {
        this.maxParts = maxParts;
    }

    public long getMaxMessageSize() {
        return maxMessageSize;
    }

    public void setMaxMessageSize(long maxMessageSize) {
        this.maxMessageSize = maxMessageSize;
    }
}
