<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.xiheader</groupId>
    <artifactId>camel-xiheader-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>camel-xiheader-import</artifactId>
  <name>camel-xiheader :: Import</name>
  <description>Turns exports of SAP PI/PO into rules, mappings and value mappings</description>

  <dependencies>
    <dependency>
      <groupId>io.xiheader</groupId>
      <artifactId>camel-xiheader</artifactId>
    </dependency>
    <dependency>
      <groupId>io.xiheader</groupId>
      <artifactId>camel-xiheader-mapping</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.camel</groupId>
      <artifactId>camel-jaxb</artifactId>
    </dependency>

    <dependency>
      <groupId>org.apache.camel</groupId>
      <artifactId>camel-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
