// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.format;

import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriParams;
import org.jspecify.annotations.Nullable;

/** The options of the formats {@code json} and {@code idoc}. Each one's label names the steps that take it. */
@UriParams
public class FormatOptions {
    @UriParam(
            label = "producer,read,write",
            description = "The root element that the JSON lacks. It is added on reading, and dropped on writing.")
    private @Nullable String jsonRoot;

    @UriParam(label = "producer,read", description = "The namespace of the root element that is made of JSON.")
    private @Nullable String jsonNamespace;

    @UriParam(
            label = "producer,write",
            description = "The elements that become JSON arrays even where they stand alone, with commas between.")
    private @Nullable String jsonArrays;

    @UriParam(
            label = "producer,write",
            description = "The JSON types of elements, such as Number:string,Price:decimal. The types are string,"
                    + " integer, decimal and boolean.")
    private @Nullable String jsonTypes;

    @UriParam(label = "producer,write", description = "The id of the SAP system that gets the IDocs.")
    private @Nullable String systemId;

    @UriParam(label = "producer,write", description = "The client that gets the IDocs.")
    private @Nullable String client;

    public @Nullable String getJsonRoot() {
        return jsonRoot;
    }

    public void setJsonRoot(@Nullable String jsonRoot) {
        this.jsonRoot = jsonRoot;
    }

    public @Nullable String getJsonNamespace() {
        return jsonNamespace;
    }

    public void setJsonNamespace(@Nullable String jsonNamespace) {
        this.jsonNamespace = jsonNamespace;
    }

    public @Nullable String getJsonArrays() {
        return jsonArrays;
    }

    public void setJsonArrays(@Nullable String jsonArrays) {
        this.jsonArrays = jsonArrays;
    }

    public @Nullable String getJsonTypes() {
        return jsonTypes;
    }

    public void setJsonTypes(@Nullable String jsonTypes) {
        this.jsonTypes = jsonTypes;
    }

    public @Nullable String getSystemId() {
        return systemId;
    }

    public void setSystemId(@Nullable String systemId) {
        this.systemId = systemId;
    }

    public @Nullable String getClient() {
        return client;
    }

    public void setClient(@Nullable String client) {
        this.client = client;
    }
}
